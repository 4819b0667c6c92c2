"""Each stage's count for a crawl, and a new crawl for a DAG run that is cleared after a failure."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
