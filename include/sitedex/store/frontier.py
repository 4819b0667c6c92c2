"""The URLs that a site has met, and which of them this crawl will request."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum, auto
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Engine, Row

from sitedex import urls
from sitedex.reasons import Reason, Status
from sitedex.store.lineage import Event, Stage
from sitedex.store.queries import Queries, records
from sitedex.store.workers import Worker

SQL = Queries(__file__)
CHUNK_SIZE = 2000

# Rejections that another link to the same URL can overturn.
_DEPENDS_ON_THE_LINK = {Reason.OUT_OF_SCOPE, Reason.EXCLUDED, Reason.MAX_DEPTH, Reason.TRAP, Reason.NOFOLLOW}


class Role(StrEnum):
    PAGE = auto()
    LISTING = auto()  # A sitemap or a feed.
    CHECK = auto()  # Requested for its status alone.


class Via(StrEnum):
    START = auto()
    LINK = auto()
    REDIRECT = auto()
    SITEMAP = auto()
    FEED = auto()
    ROBOTS = auto()
    SETTINGS = auto()
    GUESS = auto()
    FOLDER = auto()
    SEARCH = auto()
    ADDED = auto()


class AddedBy(StrEnum):
    OPERATOR = auto()
    STRANGER = auto()


class Find(Struct, kw_only=True):
    """One sighting of a URL, with the verdict of the site's rules on it."""

    url: str
    found_via: Via
    role: Role = Role.PAGE
    reason: Reason | None = None
    depth: int = 0
    found_on_id: int | None = None
    link_text: str | None = None
    is_asset: bool = False
    modified_at: datetime | None = None
    added_by: AddedBy | None = None
    tags: Sequence[str] = ()

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Of several sightings the lowest counts."""
        return self.reason is not None, self.role is Role.CHECK, self.depth


class Verdict(Struct):
    """What the crawl does with a known URL: it is rejected, or queued, or not yet due."""

    id: int
    role: Role
    reason: Reason | None
    is_due: bool = True
    takes_room: bool = True  # Whether it counts against max_pages.


class Frontier:
    """Works inside one of the worker's transactions, whose lock makes it safe to read, decide and write."""

    def __init__(self, worker: Worker, connection: Connection) -> None:
        self._worker = worker
        self._run = worker.run
        self._connection = connection

    def offer(self, finds: Iterable[Find]) -> dict[str, int]:
        """Stores new URLs, queues those that deserve it, and returns the id of each."""
        ids: dict[str, int] = {}
        for chunk in chunks(finds):
            ids |= self._offer(chunk)
        return ids

    def apply(self, verdicts: Sequence[Verdict]) -> None:
        """Gives known URLs their place in this crawl. Only a change of mind is worth a line of lineage."""
        if not verdicts:
            return
        self._enforce_max_pages([verdict for verdict in verdicts if verdict.takes_room])
        changed = SQL.apply(self._connection, crawl_id=self._run.crawl_id, verdicts=records(verdicts)).all()
        self._record_discoveries(changed)

    def _offer(self, finds: list[Find]) -> dict[str, int]:
        best: dict[str, Find] = {}
        for find in finds:
            if find.url not in best or find.rank < best[find.url].rank:
                best[find.url] = find
        rows = SQL.look_up(
            self._connection, site_id=self._run.site_id, site=self._run.site.name, urls=records(list(best))
        ).all()
        for row in rows:
            if row.taken_down:
                best[row.url].reason = Reason.REMOVED
        known = [(row, best[row.url]) for row in rows if row.id]
        ids = {row.url: row.id for row, _ in known}
        self._revise(known)
        ids |= self._insert([best[row.url] for row in rows if not row.id])
        if listed := [ids[find.url] for find in finds if find.found_via is Via.SITEMAP]:
            SQL.mark_in_sitemap(self._connection, ids=records(listed))
        return ids

    def _insert(self, finds: list[Find]) -> dict[str, int]:
        if not finds:
            return {}
        self._enforce_max_pages(finds)
        inserted = SQL.insert(
            self._connection,
            site_id=self._run.site_id,
            crawl_id=self._run.crawl_id,
            finds=records([{"host": urls.host_of(find.url), "find": find} for find in finds]),
        ).all()
        self._record_discoveries(inserted)
        return {row.url: row.id for row in inserted}

    def _revise(self, known: list[tuple[Row[Any], Find]]) -> None:
        welcome = [(row, find) for row, find in known if find.reason is None]
        if better_paths := [{"id": row.id, "find": find} for row, find in welcome if _is_better_path(row, find)]:
            SQL.reroute(self._connection, paths=records(better_paths))
        if added := [{"id": row.id, "find": find} for row, find in welcome if find.added_by]:
            SQL.mark_added(self._connection, pages=records(added))
        self.apply([Verdict(row.id, find.role, None) for row, find in welcome if self._needs_a_request(row, find)])

    def _needs_a_request(self, row: Row[Any], find: Find) -> bool:
        if row.crawl_id != self._run.crawl_id or _was_not_a_page(row, find):
            return row.stage is None or find.role is Role.PAGE
        if row.stage is not None or row.checked_in == self._run.crawl_id:
            return find.found_via is Via.ADDED and not find.found_on_id
        changed_since = find.modified_at and row.checked_at and find.modified_at > row.checked_at
        return bool(changed_since or find.found_via in (Via.START, Via.ADDED))

    def _enforce_max_pages(self, candidates: Sequence[Find] | Sequence[Verdict]) -> None:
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
    """A crawl outgrows the planner's picture of its frontier long before autovacuum looks again."""
    with engine.begin() as connection:
        SQL.refresh_statistics(connection)


def _was_not_a_page(row: Row[Any], find: Find) -> bool:
    """Whether the URL was turned away, or only checked, or only added, and this sighting asks for more."""
    if row.role == Role.CHECK:
        return find.role is not Role.CHECK
    if row.found_via == Via.ADDED:
        return find.role is Role.PAGE and find.found_via is not Via.ADDED
    return row.reason in _DEPENDS_ON_THE_LINK


def _is_better_path(row: Row[Any], find: Find) -> bool:
    if _was_not_a_page(row, find):
        return True
    if find.found_via is Via.START:
        return bool(row.found_via != Via.START)
    return find.role is Role.PAGE and find.found_via is not Via.ADDED and find.depth < row.depth


def chunks(finds: Iterable[Find]) -> Iterator[list[Find]]:
    remaining = iter(finds)
    while chunk := list(islice(remaining, CHUNK_SIZE)):
        yield chunk
