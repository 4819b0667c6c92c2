"""The result of each added URL."""

from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.reasons import Reason
from sitedex.store.queries import Queries, records

SQL = Queries(__file__)


class AddResult(Struct):
    url: str
    final_url: str  # After redirects. For a duplicate, the URL of its original.
    status: str
    reason: Reason | None
    detail: str | None
    http_status: int | None
    title: str | None


def add_results(engine: Engine, site: str, urls: Iterable[str]) -> list[AddResult]:
    with engine.connect() as connection:
        return SQL.add_results.structs(connection, AddResult, site=site, urls=records(list(dict.fromkeys(urls))))


def sites_with_additions_to_recheck(engine: Engine) -> list[str]:
    with engine.connect() as connection:
        return list(SQL.sites_to_recheck(connection).scalars())
