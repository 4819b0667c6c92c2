"""An index of the pages that a new one may duplicate."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
