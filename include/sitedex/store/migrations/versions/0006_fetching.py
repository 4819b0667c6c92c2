"""What fetch tells extract about a body, and how long a host has been refusing."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
