"""Each stage's count for a crawl, cleared DAG runs, and what the link report reads."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
