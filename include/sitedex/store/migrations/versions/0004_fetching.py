"""What fetch remembers of bodies, hosts, lists and rendered pages."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
