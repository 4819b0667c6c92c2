"""Puts every URL that a site knows before today's rules, whether or not anything still links to it."""

from typing import Any

from sqlalchemy import Row

from sitedex import rules
from sitedex.discover.admission import Admission
from sitedex.reasons import Reason
from sitedex.store.frontier import CHUNK_SIZE, Find, Frontier, Role, Verdict, Via
from sitedex.store.queries import Queries
from sitedex.store.workers import Worker

SQL = Queries(__file__)


def queue_known_urls(worker: Worker, *, added_only: bool = False) -> None:
    run, site = worker.run, worker.run.site
    admission = Admission(site)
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
                survey_rules=rules.survey_rules(site),
                adaptive=site.recrawl == "adaptive",
                longest_interval=site.max_recheck_days * 86400,
                extract_rules=rules.extract_rules(site),
                clean_rules=rules.clean_rules(site),
            ).all()
            verdicts = [_verdict(row, admission, check_assets=site.check_assets) for row in rows]
            Frontier(worker, connection).apply(verdicts)
        if not rows:
            return
        last_id = max(row.id for row in rows)
        worker.counts["due again"] += sum(verdict.is_due and not verdict.reason for verdict in verdicts)


def _verdict(row: Row[Any], admission: Admission, *, check_assets: bool) -> Verdict:
    role = Role(row.role)
    if row.taken_down or row.reason == Reason.NOFOLLOW:
        return Verdict(row.id, role, Reason.REMOVED if row.taken_down else Reason.NOFOLLOW)
    if role is Role.CHECK and row.is_asset:
        return Verdict(row.id, role, None if check_assets and row.is_linked else Reason.OUT_OF_SCOPE)
    find = Find(
        url=row.url,
        found_via=Via(row.found_via),
        role=Role.LISTING if role is Role.LISTING else Role.PAGE,
        depth=row.depth,
        added_by=row.added_by,
    )
    admission.judge(find, row.found_on or "")
    if find.role is Role.CHECK and (row.has_document or not row.is_linked):
        return Verdict(row.id, Role.PAGE, Reason.OUT_OF_SCOPE)
    return Verdict(row.id, find.role, find.reason, row.is_due)
