"""Follows the links in files. Fetch has followed those of web pages."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Row

from sitedex.discover.admission import Admission
from sitedex.discover.following import LinkFollower, LinkSource
from sitedex.discover.landings import read_landings
from sitedex.document import READ_IN_PART, Document
from sitedex.job import JobKind
from sitedex.reasons import Reason
from sitedex.store.state.frontier import Via
from sitedex.store.state.lineage import Event
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import redoing


class FileLinks:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._admission = Admission(worker.run.site)
        self._follower = LinkFollower(worker, self._admission)

    def follow(
        self, connection: Connection, documents: Sequence[tuple[Row[Any], Document]], nofollow_ids: Collection[int]
    ) -> None:
        run = self._worker.run
        files = [(page, file) for page, file in documents if file.file_type != "html" and page.found_via != Via.ADDED]
        if run.crawl_kind is not JobKind.CRAWL or not files:
            return
        if not run.site.start_urls:
            # This run has joined the crawl without knowing its scope. The crawl's next run reads these files again.
            redoing.set_scan_rules(connection, page_ids=[page.id for page, file in files if file.links], rules=None)
            return
        sources = [
            LinkSource(
                page.id,
                page.url,
                page.depth,
                [replace(link, is_nofollow=page.id in nofollow_ids) for link in file.links],
            )
            for page, file in files
        ]
        read_landings(connection, run, self._admission)
        self._follower.follow(connection, sources)
        if cut := [page.id for page, file in files if file.has_more_links]:
            redoing.set_scan_rules(connection, page_ids=cut, rules=READ_IN_PART)
            self._worker.record(connection, [Event.warning(page_id, Reason.TOO_MANY_LINKS) for page_id in cut])
