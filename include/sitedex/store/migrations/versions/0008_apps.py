"""The change feed and embeddings."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
