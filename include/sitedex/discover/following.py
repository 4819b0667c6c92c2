"""Queues the URLs that a document links to, and keeps its links for the link report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection

from sitedex.discover.admission import Admission
from sitedex.discover.pagination import DepthStep, NextPage, TextSoFar, items_among, next_pages, step_to
from sitedex.document import Link
from sitedex.reasons import Reason
from sitedex.store.queries import Queries, records
from sitedex.store.state.frontier import Candidate, Decision, Frontier, Role, Via
from sitedex.store.state.workers import Worker
from sitedex.urls import as_stored

SQL = Queries(__file__)
_URLS_REMEMBERED = 10_000
_ONE_STEP = DepthStep()


@dataclass(frozen=True)
class LinkSource:
    page_id: int
    url: str
    depth: int
    links: Sequence[Link]
    bad_hrefs: Mapping[str, str] = field(default_factory=dict)  # With their anchor texts.
    barren_pages: int = 0
    # For each URL: the #anchors linked to, with the texts of those links.
    fragments: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    action_links: Mapping[str, str] = field(default_factory=dict)  # URLs marked as actions, with anchor texts.
    anchors: str | None = None  # A web page's own, one on each line.
    is_noindex: bool = False
    is_a_login_page: bool = False  # Its links are checked, but bring no page into the crawl.
    sentences: Mapping[int, int] = field(default_factory=dict)  # Their hashes and sizes.


class _Edge(NamedTuple):
    """A row of `sitedex.link`."""

    source_id: int
    target_id: int | None
    href: str | None
    anchor_text: str
    depth_step: int | None = None
    fragments: str | None = None


class LinkFollower:
    def __init__(self, worker: Worker, admission: Admission) -> None:
        self._worker = worker
        self._site = worker.run.site
        self._admission = admission
        # Most links are navigation, repeated on every page. For each URL that was offered already: its id and depth.
        self._offered: dict[str, tuple[int, int]] = {}
        self._read = TextSoFar()

    def follow(self, connection: Connection, sources: Sequence[LinkSource]) -> None:
        """Replaces the stored links and anchors of these pages."""
        if not sources:
            return
        if len(self._offered) > _URLS_REMEMBERED:
            self._offered.clear()
        frontier = Frontier(self._worker, connection)
        edges = [_Edge(each.page_id, None, href, text) for each in sources for href, text in each.bad_hrefs.items()]
        # With max_depth 0 the user asks for the start URLs alone.
        lists = {each.page_id: next_pages(each.url, each.links) if self._site.max_depth else {} for each in sources}
        others = (
            (each, link, _ONE_STEP) for each in sources for link in each.links if link.url not in lists[each.page_id]
        )
        offered = self._offer(frontier, others, edges)
        fruitful = self._lists_with_new_items(connection, sources, lists, offered)
        fruitful.update(each.page_id for each in sources if not each.is_noindex and self._read.grows_by(each.sentences))
        onward = (
            (each, link, step_to(next_page, each.barren_pages, brings_something_new=each.page_id in fruitful))
            for each in sources
            for link in each.links
            if (next_page := lists[each.page_id].get(link.url))
        )
        self._offer(frontier, onward, edges)
        actions = self._note_actions(frontier, sources, edges)
        SQL.forget_links(connection, source_ids=records([source.page_id for source in sources]))
        SQL.copy_links.copy(connection, edges)
        SQL.copy_anchors.copy(
            connection, [(each.page_id, each.anchors) for each in sources if each.anchors is not None]
        )
        if actions:  # An earlier crawl may have queued these URLs before their links were marked as actions.
            known = SQL.only_linked_as_actions(connection, page_ids=list(actions)).scalars()
            frontier.apply([Decision(page_id, Role.PAGE, Reason.ACTION_LINK) for page_id in known])

    def _note_actions(self, frontier: Frontier, sources: Sequence[LinkSource], edges: list[_Edge]) -> set[int]:
        """Records the marked links without following them, and returns the ids of their targets."""
        marked = [
            Candidate(
                url=as_stored(url),
                found_via=Via.LINK,
                found_on_id=source.page_id,
                depth=source.depth + 1,
                reason=Reason.ACTION_LINK,
            )
            for source in sources
            for url in source.action_links
        ]
        ids = frontier.offer(marked)
        edges += (
            _Edge(source.page_id, ids[url], None, text)
            for source in sources
            for url, text in source.action_links.items()
            if url in ids
        )
        return set(ids.values())

    def _offer(
        self, frontier: Frontier, links: Iterable[tuple[LinkSource, Link, DepthStep]], edges: list[_Edge]
    ) -> dict[int, dict[str, int]]:
        """Adds the links to `edges`. Returns, for each source, the URLs and ids of the pages that may be new."""
        pending: list[tuple[LinkSource, Link, DepthStep, Candidate]] = []
        for source, link, step in links:
            known = self._offered.get(link.url)
            if known and known[1] <= source.depth + step.depth:
                edges.append(self._edge(source, link, step, known[0]))
            else:
                pending.append((source, link, step, self._candidate(source, link, step)))
        ids = frontier.offer(candidate for *_, candidate in pending)
        pages: dict[int, dict[str, int]] = {}
        for source, link, step, candidate in pending:
            if (page_id := ids.get(candidate.url)) is None:
                continue
            edges.append(self._edge(source, link, step, page_id))
            is_only_checked = link.is_asset or source.is_a_login_page
            if not is_only_checked and candidate.reason not in (Reason.TRAP, Reason.OTHER_VIEW, Reason.NOFOLLOW):
                self._offered[link.url] = page_id, candidate.depth
            if candidate.role is Role.PAGE and candidate.reason in (None, Reason.MAX_DEPTH):
                pages.setdefault(source.page_id, {})[link.url] = page_id
        return pages

    def _lists_with_new_items(
        self,
        connection: Connection,
        sources: Sequence[LinkSource],
        lists: Mapping[int, Mapping[str, NextPage]],
        offered: Mapping[int, Mapping[str, int]],
    ) -> set[int]:
        items = [
            {"source_id": source.page_id, "target_id": offered[source.page_id][url]}
            for source in sources
            if lists[source.page_id] and source.page_id in offered
            for url in items_among(offered[source.page_id], source.url, next(iter(lists[source.page_id])))
        ]
        return set(SQL.sources_of_new_items(connection, items=records(items)).scalars()) if items else set()

    def _edge(self, source: LinkSource, link: Link, step: DepthStep, target_id: int) -> _Edge:
        depth_step = step.depth if self._is_followed(link) and not source.is_a_login_page else None
        fragments = "\n".join(map("\t".join, source.fragments.get(link.url, {}).items())) or None
        return _Edge(source.page_id, target_id, None, link.text, depth_step, fragments)

    def _is_followed(self, link: Link) -> bool:
        return not (link.is_asset or (link.is_nofollow and self._site.obeys_page_directives))

    def _candidate(self, source: LinkSource, link: Link, step: DepthStep) -> Candidate:
        candidate = Candidate(
            url=link.url,
            found_via=Via.LINK,
            found_on_id=source.page_id,
            link_text=link.text or None,
            depth=source.depth + step.depth,
            barren_pages=step.barren_pages,
            is_asset=link.is_asset,
        )
        self._admission.judge(candidate, source.url)
        if candidate.role is Role.PAGE and not self._is_followed(link):
            candidate.reason = candidate.reason or Reason.NOFOLLOW
        if source.is_a_login_page and candidate.role is Role.PAGE and not candidate.reason:
            candidate.role, candidate.found_via = Role.CHECK, Via.LOGIN_PAGE
        if (source.is_noindex or source.is_a_login_page) and candidate.reason is not Reason.LOGIN_LINK:
            candidate.link_text = None  # It could become a file's title.
        return candidate
