"""What finds copies and chooses among them, and takedowns that cover a URL's twins."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
