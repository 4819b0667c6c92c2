"""The argument `correct` of the search functions, and the column `searched_for` of passages."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
