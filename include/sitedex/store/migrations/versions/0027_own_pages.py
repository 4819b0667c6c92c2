"""A run finds its own pages by an index, and notes what later tasks need not repeat."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
