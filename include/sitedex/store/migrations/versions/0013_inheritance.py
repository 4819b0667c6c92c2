"""What a site has taken from `defaults`, and what its Asset has been told."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
