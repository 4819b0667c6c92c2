"""Judges each known URL of a site again by the current rules, whether or not anything still links to it."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Row

from sitedex import rule_versions
from sitedex.config import Site
from sitedex.digests import digest
from sitedex.discover.admission import Admission
from sitedex.reasons import Reason, Status
from sitedex.store.queries import Queries
from sitedex.store.state.frontier import CHUNK_SIZE, AddedBy, Candidate, Decision, Frontier, Role, Via
from sitedex.store.state.workers import Worker

SQL = Queries(__file__)
_SET_BY_SETTINGS = {
    Reason.OUT_OF_SCOPE,
    Reason.EXCLUDED,
    Reason.MAX_DEPTH,
    Reason.MAX_PAGES,
    Reason.REMOVED,
    Reason.LOGIN_LINK,
    Reason.OTHER_VIEW,
}
_SET_BY_LINKS = {Reason.NOFOLLOW, Reason.ACTION_LINK}  # Kept until a plain link to the URL is found.


def queue_known_urls(worker: Worker, admission: Admission) -> None:
    """Judges those that this crawl has met only if the rules have changed since, for example to end a trap."""
    run = worker.run
    with run.engine.connect() as connection:
        crawl = SQL.judged_by(connection, crawl_id=run.crawl_id, site=run.site.name).one()
    rules = digest([run.site.model_dump(mode="json"), rule_versions.scan_rules(run.site), crawl.takedowns])
    judges_again = rules != crawl.rules
    worker.counts["due again"] += _queue(worker, admission, judges_again=judges_again)
    if judges_again:
        with run.engine.begin() as connection:
            SQL.note_rules(connection, crawl_id=run.crawl_id, rules=rules, checks_assets=run.site.check_assets)


def queue_added_urls(worker: Worker, admission: Admission) -> None:
    is_first_run = worker.run.job.crawl_id is None
    worker.counts["due again"] += _queue(worker, admission, added_only=True, judges_again=is_first_run)


def queue_waiting_urls(worker: Worker, admission: Admission) -> bool:
    """Queues the URLs that waited for an outdated link, if its page has since lost it or failed. False if none did."""
    return bool(_queue(worker, admission, judges_again=False))


def judge_again(connection: Connection, worker: Worker, admission: Admission) -> None:
    """Applies the rules to every known URL, when the scope has changed in the middle of a crawl."""
    after: int | None = 0
    while after is not None:
        after, _ = _recheck_chunk(connection, worker, admission, after, added_only=False, judges_again=True)


def _queue(worker: Worker, admission: Admission, *, added_only: bool = False, judges_again: bool) -> int:
    recheck = partial(_recheck_chunk, added_only=added_only, judges_again=judges_again)
    after: int | None = 0
    queued = 0
    while after is not None:
        with worker.transaction() as connection:
            after, due = recheck(connection, worker, admission, after)
        queued += due
    return queued


def _is_change(row: Row[Any], decision: Decision) -> bool:
    if row.has_an_outdated_link and not decision.reason:
        return False  # It may be marked as an action. If it is not, it is queued when its page has been read again.
    if not row.is_in_this_crawl:
        return True
    if decision.reason:
        return bool(decision.reason != row.reason)
    was_checked = row.role == Role.CHECK and row.reason == Reason.OUT_OF_SCOPE  # That is, the link works.
    return decision.role != row.role or (row.reason in _SET_BY_SETTINGS and not was_checked)


def _waits_as_a_page(row: Row[Any]) -> bool:
    return bool(row.is_in_this_crawl and row.role == Role.PAGE and row.status == Status.QUEUED)


def _recheck_chunk(
    connection: Connection, worker: Worker, admission: Admission, after: int, *, added_only: bool, judges_again: bool
) -> tuple[int | None, int]:
    """Returns the id after which to go on, or None at the end, and how many URLs it has queued."""
    run, site = worker.run, worker.run.site
    rows = SQL.next_known_urls(
        connection,
        site_id=run.site_id,
        site=site.name,
        crawl_id=run.crawl_id,
        after=after,
        limit=CHUNK_SIZE,
        added_only=added_only,
        judges_again=judges_again,
        adaptive=site.recrawl == "adaptive",
        longest_interval=site.max_recheck_days * 86400,
        scan_rules=rule_versions.scan_rules(site),
        extract_rules=rule_versions.current_extract_rules(site),
        clean_rules=rule_versions.clean_rules(site),
    ).all()
    changes = [
        (row, decision) for row in rows if _is_change(row, decision := _decide(row, site, admission, added_only))
    ]
    decisions = [decision for _, decision in changes]
    frontier = Frontier(worker, connection)
    frontier.free_room(sum(bool(decision.reason) and _waits_as_a_page(row) for row, decision in changes))
    frontier.apply(decisions, is_recheck=True)
    due = sum(decision.is_due and not decision.reason for decision in decisions)
    return rows[-1].id if len(rows) == CHUNK_SIZE else None, due


def _decide(row: Row[Any], site: Site, admission: Admission, added_only: bool) -> Decision:
    role = Role(row.role)
    if row.taken_down:
        return Decision(row.id, role, Reason.REMOVED)
    if row.reason in _SET_BY_LINKS:
        return Decision(row.id, role, Reason(row.reason))
    if row.found_via == Via.ADDED and not row.added_by:  # The former target of an added URL's redirect.
        return Decision(row.id, role, Reason.OUT_OF_SCOPE)
    is_asset = role is Role.CHECK and row.is_asset
    if is_asset and not (site.check_assets and row.is_linked):
        return Decision(row.id, role, Reason.OUT_OF_SCOPE)
    # A page of the site stays under the site's rules even if an untrusted user adds it.
    is_exempt = row.added_by == AddedBy.OPERATOR or row.found_via == Via.ADDED or added_only
    candidate = Candidate(
        url=row.url,
        found_via=Via.LINK if row.found_via == Via.LOGIN_PAGE else Via(row.found_via),
        role=Role.LISTING if role is Role.LISTING else Role.PAGE,
        depth=row.depth,
        link_text=row.link_text,
        is_asset=is_asset,
        added_by=row.added_by if is_exempt else None,
    )
    admission.judge(candidate, row.found_on or "")
    if row.is_only_on_login_pages and not (candidate.reason or row.has_document or row.added_by):
        candidate.role = Role.CHECK
    if candidate.role is Role.CHECK and (row.has_document or not row.is_linked):
        return Decision(row.id, Role.PAGE, Reason.OUT_OF_SCOPE)
    is_forgotten = row.is_long_gone and not (row.is_linked or row.in_sitemap or row.added_by or row.has_document)
    # The target of an added URL's redirect is fetched only through that URL, which may now lead elsewhere.
    comes_by_redirect = row.found_via == Via.ADDED and row.found_on is not None
    is_due = row.is_due and not (is_forgotten or comes_by_redirect)
    return Decision(row.id, candidate.role, candidate.reason, is_due, takes_room=row.status != "gone")
