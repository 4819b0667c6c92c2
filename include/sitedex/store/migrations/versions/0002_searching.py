"""Documents, their full-text indexes and statistics, and who may read them."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
