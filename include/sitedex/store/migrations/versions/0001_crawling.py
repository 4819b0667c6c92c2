"""Sites, crawls, the frontier and lineage."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
