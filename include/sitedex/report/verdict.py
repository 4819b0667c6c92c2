"""The rules by which a crawl fails."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row

from sitedex.config import BRAKE_MINIMUM
from sitedex.reasons import Effect, Reason, Status, reasons_with
from sitedex.request import Kind
from sitedex.store.queries import Queries
from sitedex.store.runs import Run

SQL = Queries(__file__)
_APPROVAL = "if that is intended, run it again with --allow-deletions, or tick allow_deletions in the trigger form"
_KEPT_FROM_READING = {Reason.ROBOTS_DISALLOWED, Reason.PRIVATE_ADDRESS, Reason.REMOVED, Reason.OUT_OF_SCOPE}


@dataclass(frozen=True)
class Failure:
    reason: str
    message: str


def site_failure(connection: Connection, run: Run) -> Failure | None:
    """Whether the site as a whole did not answer as itself. Then none of its answers is believed."""
    if run.crawl_kind is Kind.REINDEX:
        return None
    parameters = {"site_id": run.site_id, "crawl_id": run.crawl_id}
    if refusal := SQL.search_failure(connection, **parameters).scalar():
        return Failure("search_failed", refusal)
    trouble = SQL.trouble(
        connection, **parameters, outages=reasons_with(Effect.OUTAGE), adaptive=run.site.recrawl == "adaptive"
    ).all()
    if alike := sum(row.urls for row in trouble if row.reason == Reason.MASS_CHANGE):
        message = f"{alike:,} different pages now show one text, like a maintenance or login page, and were not loaded"
        return Failure("mass_change", f"{message}; {_APPROVAL}")
    starts = SQL.start_urls(connection, **parameters, urls=list(run.site.entry_urls)).all()
    if run.crawl_kind is Kind.CRAWL and starts and not any(map(_was_read, starts)):
        return Failure("start_unreadable", f"no start URL could be read: {_tell(starts[0])}")
    unanswered = sum(row.urls for row in trouble)
    requested = SQL.requested(connection, **parameters).scalar_one()
    if unanswered * 2 > requested:
        message = f"{unanswered:,} of {requested:,} requested URLs gave no usable answer, such as {_tell(trouble[0])}"
        return Failure("outage", message)
    return None


def brake(run: Run, removals: int, documents: int) -> Failure | None:
    if removals <= max(BRAKE_MINIMUM, documents * run.site.max_delete_share):
        return None
    message = f"the crawl would remove {removals:,} of {documents:,} documents, so it removed none"
    return Failure("deletions_held", f"{message}; {_APPROVAL}")


def _was_read(start: Row[Any]) -> bool:
    reason = start.reason and Reason(start.reason)
    if reason in _KEPT_FROM_READING or reason in (Reason.EXCLUDED, Reason.TOO_LARGE):
        return False
    return not reason or reason.status in (Status.SKIPPED, Status.DUPLICATE) or bool(start.was_downloaded)


def _tell(row: Row[Any]) -> str:
    where = f"{row.url} redirects to {row.redirect}" if row.redirect else row.url
    return f"{where}: {Reason(row.reason).explain(row.http_status, row.detail)}"
