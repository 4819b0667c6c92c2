"""Since when a site has refused a page."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
