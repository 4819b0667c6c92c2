"""The word lists of languages, and how common each word is in its site."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
