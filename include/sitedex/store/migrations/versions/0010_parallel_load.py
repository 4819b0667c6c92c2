"""Statistics that are applied at the end of a transaction, and look-up keys for near duplicates."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
