"""A change names its crawl, a place can be explained, and the brake on lost text holds small losses too."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
