"""The names of a site's custom fields."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
