"""Results for each exploration of a topic, and a topic crawl's queue in order."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
