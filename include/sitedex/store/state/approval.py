"""What `--allow-deletions` covers. It belongs to a run's job, so other runs of the same crawl do not have it."""

from dataclasses import dataclass

from sqlalchemy import Connection

from sitedex.job import JobKind
from sitedex.store.queries import Queries, records
from sitedex.store.state.runs import Run

SQL = Queries(__file__)


@dataclass(frozen=True)
class Approval:
    is_for_the_site: bool = False
    page_ids: frozenset[int] = frozenset()

    def covers(self, page_id: int) -> bool:
        return self.is_for_the_site or page_id in self.page_ids


def approval_of(connection: Connection, run: Run) -> Approval:
    job = run.job
    if not job.allow_deletions:
        return Approval()
    if job.kind is JobKind.ADD:
        pages = SQL.added_pages(connection, site_id=run.site_id, urls=records(job.added_urls), rechecks=job.rechecks)
    elif job.kind is JobKind.REINDEX and run.joined_another_kind:
        pages = SQL.pages_queued_by(connection, run_id=run.id)
    else:
        return Approval(is_for_the_site=True)
    return Approval(page_ids=frozenset(pages.scalars()))
