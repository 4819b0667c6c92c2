"""Lists, and pages that stand behind another."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
