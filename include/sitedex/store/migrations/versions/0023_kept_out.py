"""Marks the pages that a transform keeps out. The feed also stops at a grant that its reader has not seen."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
