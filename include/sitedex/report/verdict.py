"""The rules by which a crawl fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row

from sitedex.config import BRAKE_MINIMUM
from sitedex.job import JobKind
from sitedex.reasons import Effect, Reason, Status, reasons_with
from sitedex.status.checks import CheckResult
from sitedex.store.queries import Queries
from sitedex.store.state.mass_change import REFUSED_RULES
from sitedex.store.state.runs import Run
from sitedex.store.state.text_loss import text_loss_of

SQL = Queries(__file__)
_KEPT_FROM_READING = {
    Reason.ROBOTS_DISALLOWED,
    Reason.PRIVATE_ADDRESS,
    Reason.REMOVED,
    Reason.OUT_OF_SCOPE,
    Reason.EXCLUDED,
    Reason.ACTION_LINK,
    Reason.TOO_LARGE,
}
_UNREADABLE = (
    Reason.JAVASCRIPT_SHELL,
    Reason.DAMAGED,
    Reason.PARSER_TIMEOUT,
    Reason.PARSER_MEMORY,
    Reason.PARSER_CRASH,
    Reason.TRANSFORM_FAILED,
    Reason.NOT_STORABLE,
    Reason.INTERNAL_ERROR,
    Reason.WORKER_LOST,
)


@dataclass(frozen=True)
class Failure:
    reason: str
    message: str
    pages_to_read_again: Sequence[int] = ()


def site_failure(connection: Connection, run: Run) -> Failure | None:
    """Why the site as a whole failed, if it did. Its responses are then not trusted, and nothing is removed."""
    parameters = {"site_id": run.site_id, "crawl_id": run.crawl_id}
    if login_failure := SQL.login_failure(connection, **parameters).scalar():
        return Failure("login_failed", f"the login failed: {login_failure}")
    topic = SQL.topic(connection, **parameters).one_or_none()
    if topic and topic.search_failure:
        return Failure("search_failed", topic.search_failure)
    for bucket in run.site.buckets:
        if cause := SQL.listing_failure(connection, **parameters, url=bucket.url).scalar():
            return Failure("listing_failed", f"{bucket.own_url} could not be listed: {cause}")
    trouble = SQL.trouble(
        connection, **parameters, outages=reasons_with(Effect.OUTAGE), adaptive=run.site.recrawl == "adaptive"
    ).all()
    if alike := sum(row.urls for row in trouble if row.reason == Reason.MASS_CHANGE):
        message = f"{alike:,} different pages now show one text, like a maintenance or login page, and were not loaded"
        return Failure("mass_change", message)
    starts = SQL.start_urls(connection, **parameters, urls=list(run.site.entry_urls)).all()
    needs_a_start = not topic.results if topic else run.crawl_kind is JobKind.CRAWL
    if needs_a_start and starts and not any(map(_was_read, starts)):
        return Failure("start_unreadable", f"no start URL could be read: {_tell(starts[0])}{_advice(starts[0])}")
    if missing := [start for start in starts if start.reason == Reason.FOLDER_UNAVAILABLE]:
        return Failure("folder_missing", f"a start folder could not be read: {_tell(missing[0])}")
    unanswered = sum(row.urls for row in trouble)
    if unanswered and unanswered * 2 > (requested := SQL.requested(connection, **parameters).scalar_one()):
        message = f"{unanswered:,} of {requested:,} URLs gave no usable answer, such as {_tell(trouble[0])}"
        return Failure("outage", message)
    if loss := text_loss_of(connection, run):
        return Failure("text_loss", loss)
    return None if run.crawl_kind is JobKind.TOPIC else _nothing_readable(connection, run)


def reindex_failure(connection: Connection, run: Run) -> Failure | None:
    """Why the new extraction rules look like a mistake, if they do. The affected documents are left unchanged."""
    if alike := SQL.held_by_reindex(connection, site_id=run.site_id, refused_rules=REFUSED_RULES).scalar_one():
        message = f"the extract settings give {alike:,} different pages one text, which was not loaded"
        return Failure("mass_change", f"{message}; check content_selector")
    tally = (
        run.site.transform and SQL.transform_failures(connection, site_id=run.site_id, crawl_id=run.crawl_id).first()
    )
    if tally and tally.failed * 2 > tally.tried:
        message = f"the transform failed on {tally.failed:,} of {tally.tried:,} pages, which stay as they were"
        return Failure("transform_failed", f"{message}, such as {_tell(tally)}")
    read = SQL.documents_read_again(connection, crawl_id=run.crawl_id).all()
    lost = [page for page in read if page.is_rejected]
    if len(lost) * 2 <= len(read):
        loss = text_loss_of(connection, run)
        return Failure("text_loss", loss) if loss else None
    message = f"the extract settings find no text in {len(lost):,} of {len(read):,} documents, which keep their old one"
    return Failure("nothing_readable", f"{message}, such as {_tell(lost[0])}", [page.id for page in lost])


def noindex_failure(connection: Connection, run: Run) -> Failure | None:
    """Checked after the removals, because noindex pages must be removed even if the crawl fails."""
    if run.crawl_kind is not JobKind.CRAWL:
        return None
    url = SQL.noindex_in_an_empty_site(connection, site_id=run.site_id, crawl_id=run.crawl_id).scalar()
    message = f"the site has no document, because its pages say noindex, such as {url}"
    return Failure("nothing_readable", f"{message}; if the site is yours, set respect_noindex: false") if url else None


def embedding_failure(connection: Connection, run: Run) -> Failure | None:
    cause = run.site.embeddings and SQL.embedding_failure(connection, run_id=run.id).scalar()
    message = "the documents are searchable by word, but some lack their vectors until the next crawl or reindex"
    return Failure("embedding_failed", f"{message}: {cause}") if cause else None


def checks_failure(results: Sequence[CheckResult]) -> Failure | None:
    if not (misses := [result for result in results if not result.passed]):
        return None
    tally = f"the documents are loaded, but {len(misses):,} of {len(results):,} checks failed"
    return Failure("checks_failed", f'{tally}, such as "{misses[0].query}": {misses[0].detail}')


def brake(connection: Connection, run: Run, removals: int) -> Failure | None:
    if removals <= BRAKE_MINIMUM:
        return None
    documents = SQL.documents_before(connection, crawl_id=run.crawl_id).scalar_one()
    if removals <= documents * run.site.max_delete_share:
        return None
    message = f"the crawl would remove {removals:,} of {documents:,} documents, so it removed none"
    return Failure("deletions_held", message)


def _nothing_readable(connection: Connection, run: Run) -> Failure | None:
    example = SQL.unreadable_in_an_empty_site(
        connection,
        site_id=run.site_id,
        crawl_id=run.crawl_id,
        unreadable=[reason.value for reason in _UNREADABLE],
        definite=reasons_with(Effect.REMOVES),
    ).first()
    return Failure("nothing_readable", f"no page gave a document: {_tell(example)}") if example else None


def _was_read(start: Row[Any]) -> bool:
    reason = start.reason and Reason(start.reason)
    if reason in _KEPT_FROM_READING:
        return False
    return not reason or reason.status in (Status.SKIPPED, Status.DUPLICATE) or bool(start.was_downloaded)


def _advice(start: Row[Any]) -> str:
    if start.redirect and start.reason == Reason.OUT_OF_SCOPE:
        return f"; if the site has moved, use {start.redirect} as its start URL"
    return ""


def _tell(row: Row[Any]) -> str:
    where = f"{row.url} redirects to {row.redirect}" if row.redirect else row.url
    return f"{where}: {Reason(row.reason).explain(row.http_status, row.detail)}"
