"""Queues the URLs that a document links to, and keeps its links for the link report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from sitedex.discover.admission import Admission
from sitedex.document import Link
from sitedex.reasons import Reason
from sitedex.store.frontier import Candidate, Frontier, Role, Via
from sitedex.store.queries import Queries, records
from sitedex.store.workers import Worker

SQL = Queries(__file__)
_URLS_REMEMBERED = 10_000


@dataclass(frozen=True)
class LinkSource:
    page_id: int
    url: str
    depth: int
    links: Sequence[Link]
    bad_hrefs: Mapping[str, str] = field(default_factory=dict)  # With their anchor texts.


class LinkFollower:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._site = worker.run.site
        self._admission = Admission(self._site)
        # Most links are navigation, repeated on every page. For each URL that was offered already: its id and depth.
        self._offered: dict[str, tuple[int, int]] = {}

    def follow(self, connection: Connection, sources: Sequence[LinkSource]) -> None:
        """Replaces the stored links of these pages."""
        if not sources:
            return
        if len(self._offered) > _URLS_REMEMBERED:
            self._offered.clear()
        edges: list[tuple[int, int | None, str | None, str]] = []
        outlinks: list[tuple[LinkSource, Link, Candidate]] = []
        for source in sources:
            edges += ((source.page_id, None, href, text) for href, text in source.bad_hrefs.items())
            for link in source.links:
                offered = self._offered.get(link.url)
                if offered and offered[1] <= source.depth + 1:
                    edges.append((source.page_id, offered[0], None, link.text))
                else:
                    outlinks.append((source, link, self._candidate(source, link)))
        ids = Frontier(self._worker, connection).offer(candidate for _, _, candidate in outlinks)
        for source, link, candidate in outlinks:
            edges.append((source.page_id, ids[candidate.url], None, link.text))
            if not link.is_asset and candidate.reason not in (Reason.TRAP, Reason.NOFOLLOW):
                self._offered[link.url] = ids[candidate.url], candidate.depth
        SQL.forget_links(connection, source_ids=records([source.page_id for source in sources]))
        SQL.copy_links.copy(connection, edges)

    def _candidate(self, source: LinkSource, link: Link) -> Candidate:
        candidate = Candidate(
            url=link.url,
            found_via=Via.LINK,
            found_on_id=source.page_id,
            link_text=link.text or None,
            depth=source.depth + 1,
            is_asset=link.is_asset,
        )
        self._admission.judge(candidate, source.url)
        if link.is_nofollow and self._site.respect_robots and candidate.role is Role.PAGE:
            candidate.reason = candidate.reason or Reason.NOFOLLOW
        return candidate
