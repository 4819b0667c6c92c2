"""A rendered page keeps the failures of its scripts, to tell old ones from new ones."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
