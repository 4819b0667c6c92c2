"""The URLs that a site has met, and which of them this crawl will request."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum, auto
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Engine, Row

from sitedex import urls
from sitedex.config import MAX_REJECTED_ENTRIES, MAX_REJECTED_LINKS
from sitedex.document import READ_IN_PART
from sitedex.reasons import Reason, Status
from sitedex.store.queries import Queries, records
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import provenance, queueing, redoing

SQL = Queries(__file__)
CHUNK_SIZE = 2000

# Rejections that no longer hold if another link leads to the same URL.
_DEPENDS_ON_THE_LINK = {
    Reason.OUT_OF_SCOPE,
    Reason.EXCLUDED,
    Reason.MAX_DEPTH,
    Reason.TRAP,
    Reason.OTHER_VIEW,
    Reason.NOFOLLOW,
    Reason.ACTION_LINK,
}


class Role(StrEnum):
    PAGE = auto()
    LISTING = auto()  # A sitemap or a feed.
    CHECK = auto()  # Requested for its status alone.


class Via(StrEnum):
    START = auto()
    LINK = auto()
    LOGIN_PAGE = auto()  # A link of a login page to a URL in the scope, which is only checked.
    REDIRECT = auto()
    SITEMAP = auto()
    FEED = auto()
    ROBOTS = auto()
    SETTINGS = auto()
    GUESS = auto()
    FOLDER = auto()
    SEARCH = auto()
    ADDED = auto()


_LISTED = (Via.SITEMAP, Via.FEED, Via.FOLDER)  # Every crawl reads these lists again.


class AddedBy(StrEnum):
    OPERATOR = auto()
    STRANGER = auto()


class Candidate(Struct, kw_only=True):
    """A URL as it was found once. It has a reason if the site's rules reject it."""

    url: str
    found_via: Via
    role: Role = Role.PAGE
    reason: Reason | None = None
    depth: int = 0
    barren_pages: int = 0  # See discover/pagination.py.
    found_on_id: int | None = None
    link_text: str | None = None
    is_asset: bool = False
    modified_at: datetime | None = None
    version: str | None = None  # This and the size come from the listing of a bucket.
    size: int | None = None
    added_by: AddedBy | None = None
    tags: Sequence[str] = ()

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Of several candidates for one URL, the one with the lowest rank is used."""
        return self.reason is not None, self.role is Role.CHECK, self.depth


class Decision(Struct):
    """What the crawl does with a known URL: it is rejected, or queued, or not yet due."""

    id: int
    role: Role
    reason: Reason | None
    is_due: bool = True
    takes_room: bool = True  # Whether it counts against max_pages.


class Frontier:
    """Use it inside a worker's transaction. The site's lock makes it safe to read, decide and write."""

    def __init__(self, worker: Worker, connection: Connection) -> None:
        self._worker = worker
        self._run = worker.run
        self._connection = connection
        # Both are keyed by the id of the page that lists the URLs.
        self._rejected_links: Counter[int | None] = Counter()
        self._unstored: Counter[int | None] = Counter()

    def offer(self, candidates: Iterable[Candidate]) -> dict[str, int]:
        """Stores new URLs, queues those that need a request, and returns the id of each.

        Past their limits, the rejected URLs of links, sitemaps, feeds and folders are only counted. They have no id.
        """
        ids: dict[str, int] = {}
        for chunk in chunks(candidates):
            ids |= self._offer(chunk)
        self._record_unstored()
        return ids

    def apply(self, decisions: Sequence[Decision], *, is_recheck: bool = False) -> None:
        """Queues or skips known URLs in this crawl. Lineage gets an event only where the decision has changed."""
        if not decisions:
            return
        self._enforce_max_pages([decision for decision in decisions if decision.takes_room])
        changed = queueing.apply_decisions(
            self._connection, crawl_id=self._run.crawl_id, decisions=records(decisions), is_recheck=is_recheck
        ).all()
        self._record_discoveries(changed)

    def free_room(self, pages: int) -> None:
        """Gives back the share of max_pages that queued pages held before they were rejected."""
        if pages:
            SQL.free_room(self._connection, crawl_id=self._run.crawl_id, pages=pages)

    def _offer(self, candidates: list[Candidate]) -> dict[str, int]:
        best: dict[str, Candidate] = {}
        for candidate in candidates:
            if candidate.url not in best or candidate.rank < best[candidate.url].rank:
                best[candidate.url] = candidate
        rows = SQL.look_up(
            self._connection, site_id=self._run.site_id, site=self._run.site.name, urls=records(list(best))
        ).all()
        for row in rows:
            if row.taken_down:
                best[row.url].reason = Reason.REMOVED
        known = [(row, best[row.url]) for row in rows if row.id]
        ids = {row.url: row.id for row, _ in known}
        self._revise(known)
        self._rejected_links.update(
            candidate.found_on_id for row, candidate in known if candidate.reason or row.reason == Reason.MAX_PAGES
        )
        ids |= self._insert([best[row.url] for row in rows if not row.id])
        listed = (each for each in candidates if each.found_via is Via.SITEMAP and each.url in ids)
        if sitemap_ids := {ids[each.url]: each.found_on_id for each in listed}:
            provenance.mark_in_sitemap(self._connection, sitemap_ids=records(sitemap_ids))
        if objects := [
            {"id": ids[each.url], "version": each.version, "size": each.size}
            for each in candidates
            if each.version and not each.reason and each.url in ids
        ]:
            provenance.note_listing(self._connection, objects=records(objects))
        return ids

    def _insert(self, candidates: list[Candidate]) -> dict[str, int]:
        self._enforce_max_pages(candidates)
        if not (candidates := self._worth_a_row(candidates)):
            return {}
        inserted = queueing.add_urls(
            self._connection,
            site_id=self._run.site_id,
            crawl_id=self._run.crawl_id,
            candidates=records(
                [{"host": urls.host_of(candidate.url), "candidate": candidate} for candidate in candidates]
            ),
        ).all()
        self._record_discoveries(inserted)
        return {row.url: row.id for row in inserted}

    def _worth_a_row(self, candidates: list[Candidate]) -> list[Candidate]:
        rejected = [each for each in candidates if each.reason and each.role is Role.PAGE]
        unstored = []
        if entries := [each for each in rejected if each.found_via in _LISTED]:
            room = SQL.count_rejected_entries(
                self._connection, site_id=self._run.site_id, wanted=len(entries), limit=MAX_REJECTED_ENTRIES
            ).scalar_one()
            unstored += entries[room:]
        for link in (each for each in rejected if each.found_via is Via.LINK):
            self._rejected_links[link.found_on_id] += 1
            if self._rejected_links[link.found_on_id] > MAX_REJECTED_LINKS:
                unstored.append(link)
        self._unstored.update(each.found_on_id for each in unstored)
        unstored_urls = {each.url for each in unstored}
        return [each for each in candidates if each.url not in unstored_urls]

    def _record_unstored(self) -> None:
        """Makes each crawl scan the pages with unstored URLs again, since new settings may admit those."""
        if not self._unstored:
            return
        SQL.count_unstored(self._connection, crawl_id=self._run.crawl_id, count=self._unstored.total())
        counts = {page_id: count for page_id, count in self._unstored.items() if page_id}
        redoing.set_scan_rules(self._connection, page_ids=list(counts), rules=READ_IN_PART)
        warnings = [Event.warning(page, Reason.TOO_MANY_REJECTED, f"{count:,} URLs") for page, count in counts.items()]
        self._worker.record(self._connection, warnings)
        self._unstored.clear()

    def _revise(self, known: list[tuple[Row[Any], Candidate]]) -> None:
        welcome = [(row, candidate) for row, candidate in known if _is_welcome(row, candidate)]
        if better_paths := [
            {"id": row.id, "candidate": candidate} for row, candidate in welcome if _is_better_path(row, candidate)
        ]:
            provenance.set_path(self._connection, paths=records(better_paths))
        if added := [{"id": row.id, "candidate": candidate} for row, candidate in welcome if candidate.added_by]:
            provenance.mark_added(self._connection, pages=records(added))
        self.apply(
            [
                Decision(row.id, candidate.role, None)
                for row, candidate in welcome
                if self._needs_a_request(row, candidate)
            ]
        )

    def _needs_a_request(self, row: Row[Any], candidate: Candidate) -> bool:
        if row.crawl_id != self._run.crawl_id or _was_not_a_page(row, candidate):
            return row.stage is None or candidate.role is Role.PAGE
        if row.stage is not None or row.checked_in == self._run.crawl_id:
            return candidate.found_via is Via.ADDED and not candidate.found_on_id
        changed_since = candidate.modified_at and row.checked_at and candidate.modified_at > row.checked_at
        is_replaced = candidate.version and row.etag and candidate.version != row.etag
        return bool(changed_since or is_replaced or candidate.found_via in (Via.START, Via.ADDED))

    def _enforce_max_pages(self, candidates: Sequence[Candidate] | Sequence[Decision]) -> None:
        wanted = [each for each in candidates if each.reason is None and each.role is Role.PAGE]
        if wanted:
            room = SQL.admit(
                self._connection, crawl_id=self._run.crawl_id, wanted=len(wanted), max_pages=self._run.site.max_pages
            ).scalar_one()
            for each in wanted[room:]:
                each.reason = Reason.MAX_PAGES

    def _record_discoveries(self, rows: Sequence[Row[Any]]) -> None:
        events = [
            Event(row.id, Status.SKIPPED if row.reason else Status.QUEUED, row.reason, f"found via {row.found_via}")
            for row in rows
        ]
        self._worker.record(self._connection, events, Stage.DISCOVER)


def refresh_statistics(engine: Engine) -> None:
    """Runs ANALYZE, because the frontier grows much faster than autovacuum updates the planner's statistics."""
    with engine.begin() as connection:
        SQL.refresh_statistics(connection)


def _is_welcome(row: Row[Any], candidate: Candidate) -> bool:
    """A login page's link changes nothing for a URL that is known as a page."""
    return candidate.reason is None and (candidate.found_via is not Via.LOGIN_PAGE or row.role == Role.CHECK)


def _was_not_a_page(row: Row[Any], candidate: Candidate) -> bool:
    """Whether the URL was only rejected, checked or added so far, and this candidate would crawl it."""
    if row.role == Role.CHECK:
        return candidate.role is not Role.CHECK
    if row.found_via == Via.ADDED:
        return candidate.role is Role.PAGE and candidate.found_via is not Via.ADDED
    return row.reason in _DEPENDS_ON_THE_LINK


def _is_better_path(row: Row[Any], candidate: Candidate) -> bool:
    if _was_not_a_page(row, candidate):
        return True
    if candidate.found_via is Via.START:
        return bool(row.found_via != Via.START)
    return candidate.role is Role.PAGE and candidate.found_via is not Via.ADDED and candidate.depth < row.depth


def chunks(candidates: Iterable[Candidate]) -> Iterator[list[Candidate]]:
    remaining = iter(candidates)
    while chunk := list(islice(remaining, CHUNK_SIZE)):
        yield chunk
