"""What a site's checks gave."""

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


class CheckResult(Struct):
    query: str
    expected: str
    passed: bool
    place: int | None  # Of the wanted result or passage.
    url: str | None  # The page that answered, or that should have.
    detail: str | None  # Why it missed.


def check_results(engine: Engine, crawl_id: int) -> list[CheckResult]:
    """Misses first."""
    with engine.connect() as connection:
        return SQL.results.structs(connection, CheckResult, crawl_id=crawl_id)
