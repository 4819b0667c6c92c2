"""Judges each known URL of a site again by the current rules, whether or not anything still links to it."""

from typing import Any

from sqlalchemy import Row

from sitedex import rule_versions
from sitedex.discover.admission import Admission
from sitedex.reasons import Reason
from sitedex.store.frontier import CHUNK_SIZE, AddedBy, Candidate, Decision, Frontier, Role, Via
from sitedex.store.queries import Queries
from sitedex.store.transitions import provenance
from sitedex.store.workers import Worker

SQL = Queries(__file__)
_SET_BY_SETTINGS = {Reason.OUT_OF_SCOPE, Reason.EXCLUDED, Reason.MAX_DEPTH, Reason.MAX_PAGES, Reason.REMOVED}


def queue_known_urls(worker: Worker, *, added_only: bool = False) -> None:
    run, site = worker.run, worker.run.site
    rechecker = _Rechecker(worker, added_only)
    last_id = 0
    while True:
        with worker.transaction() as connection:
            rows = SQL.next_known_urls(
                connection,
                site_id=run.site_id,
                site=site.name,
                crawl_id=run.crawl_id,
                after=last_id,
                limit=CHUNK_SIZE,
                added_only=added_only,
                # The user may have changed the rules before resuming a crawl, for example to end a trap.
                judges_again=run.job.crawl_id is None,
                adaptive=site.recrawl == "adaptive",
                longest_interval=site.max_recheck_days * 86400,
                scan_rules=rule_versions.scan_rules(site),
                extract_rules=rule_versions.extract_rules(site),
                clean_rules=rule_versions.clean_rules(site),
            ).all()
            decisions = [decision for row in rows if _is_change(row, decision := rechecker.decide(row))]
            Frontier(worker, connection).apply(decisions, is_recheck=True)
        if not rows:
            return
        last_id = rows[-1].id
        worker.counts["due again"] += sum(decision.is_due and not decision.reason for decision in decisions)


def shorten_paths(worker: Worker) -> None:
    """Passes a page's new, lower depth on to the pages that it links to. An unchanged page is not parsed to do so."""
    is_shorter = True
    while is_shorter:
        with worker.transaction() as connection:
            is_shorter = provenance.shorten_paths(connection, site_id=worker.run.site_id).rowcount > 0


def _is_change(row: Row[Any], decision: Decision) -> bool:
    if not row.is_in_this_crawl:
        return True
    return decision.reason != row.reason and (decision.reason is not None or row.reason in _SET_BY_SETTINGS)


class _Rechecker:
    def __init__(self, worker: Worker, added_only: bool) -> None:
        self._admission = Admission(worker.run.site)
        self._checks_assets = worker.run.site.check_assets
        self._added_only = added_only

    def decide(self, row: Row[Any]) -> Decision:
        role = Role(row.role)
        if row.taken_down or row.reason == Reason.NOFOLLOW:
            return Decision(row.id, role, Reason.REMOVED if row.taken_down else Reason.NOFOLLOW)
        if row.found_via == Via.ADDED and not row.added_by:  # The former target of an added URL's redirect.
            return Decision(row.id, role, Reason.OUT_OF_SCOPE)
        is_asset = role is Role.CHECK and row.is_asset
        if is_asset and not (self._checks_assets and row.is_linked):
            return Decision(row.id, role, Reason.OUT_OF_SCOPE)
        # A page of the site stays under the site's rules even if an untrusted user adds it.
        is_exempt = row.added_by == AddedBy.OPERATOR or row.found_via == Via.ADDED or self._added_only
        candidate = Candidate(
            url=row.url,
            found_via=Via(row.found_via),
            role=Role.LISTING if role is Role.LISTING else Role.PAGE,
            depth=row.depth,
            is_asset=is_asset,
            added_by=row.added_by if is_exempt else None,
        )
        self._admission.judge(candidate, row.found_on or "")
        if candidate.role is Role.CHECK and (row.has_document or not row.is_linked):
            return Decision(row.id, Role.PAGE, Reason.OUT_OF_SCOPE)
        is_forgotten = row.is_long_gone and not (row.is_linked or row.in_sitemap or row.added_by or row.has_document)
        # The target of an added URL's redirect is fetched only through that URL, which may now lead elsewhere.
        comes_by_redirect = row.found_via == Via.ADDED and row.found_on is not None
        is_due = row.is_due and not (is_forgotten or comes_by_redirect)
        return Decision(row.id, candidate.role, candidate.reason, is_due, takes_room=row.status != "gone")
