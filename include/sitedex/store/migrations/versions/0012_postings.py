"""Each term's scores are stored, so that a search reads no text."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
