"""A change names its crawl, and a page's place for a query can be explained."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
