"""What today's settings would do to a sample of a site's stored documents. It stores nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import unified_diff
from itertools import islice
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Engine, Row

from sitedex import rule_versions, urls
from sitedex.clean.transform import Transform
from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.document import Document, Download
from sitedex.errors import UsageError
from sitedex.fetch.fetcher import Fetcher
from sitedex.fetch.http.tickets import LOCKED
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.trial import Trial
from sitedex.inputs.buckets import FilesystemFor, no_filesystem
from sitedex.inputs.logins import Login
from sitedex.preview import cleaned, extracted
from sitedex.reasons import REFUSALS, Effect, Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from sitedex.store.queries import Queries
from sitedex.store.state.content import decompress
from sitedex.store.state.frontier import AddedBy, Candidate, Via

SQL = Queries(__file__)
MAX_DIFF_LINES = 200
_PROPERTIES = "title", "description", "author", "language", "keywords"

Page = Row[Any]


class DocumentChange(Struct):
    url: str
    change: Literal["unchanged", "changed", "removed"]
    reason: Reason | None  # Why it would be removed, or why it could not be read and would stay as it is.
    words_before: int
    words_after: int
    diff: str = ""
    detail: str | None = None


@dataclass(frozen=True)
class SitePreview:
    documents: int  # In the whole site.
    changes: list[DocumentChange]


def preview_site(
    engine: Engine,
    site: Site,
    login_for: Callable[[str], Login],
    sample_size: int,
    filesystem_for: FilesystemFor = no_filesystem,
) -> SitePreview:
    with engine.connect() as connection:
        stored = SQL.site(connection, name=site.name).one_or_none()
        if stored is None or not stored.documents:
            raise UsageError(f"site {site.name!r} has no documents yet; crawl it, or preview one of its URLs")
        pages = SQL.sample(connection, site_id=stored.id, size=sample_size).all()
    admission = Admission(site)
    admission.scope.set_landings(stored.landings)
    trial = Trial(site, login_for, filesystem_for)
    with (
        ParserPool(1, site.parser_timeout, site.parser_memory) as parsers,
        Transform(site) as transform,
        trial.polite_fetcher(parsers, admission) as fetcher,
    ):
        reader = _Reader(engine, trial, admission, fetcher, parsers, transform)
        return SitePreview(stored.documents, [change for page in pages for change in reader.change_of(page)])


@dataclass
class _Reader:
    engine: Engine
    trial: Trial
    admission: Admission
    fetcher: Fetcher
    parsers: ParserPool
    transform: Transform
    was_let_in: bool = False  # By the last page that was requested.

    def change_of(self, page: Page) -> Iterator[DocumentChange]:
        """Nothing, if a crawl has removed the document meanwhile."""
        site = self.trial.site
        with self.engine.connect() as connection:
            before = SQL.stored(connection, page_id=page.id, scan_rules=rule_versions.scan_rules(site)).one_or_none()
        if before is None:
            return
        words = len(before.content.split())
        try:
            download = self._download(page, before)
            after = cleaned(page.url, extracted(download, site, self.parsers), site, self.transform)
        except Rejected as rejection:
            reason = rejection.reason
            if reason.effect is Effect.REMOVES or reason in REFUSALS:
                yield DocumentChange(page.url, "removed", reason, words, 0, detail=rejection.detail)
            else:
                yield DocumentChange(page.url, "unchanged", reason, words, words, detail=rejection.detail)
        else:
            diff = _diff(before, after)
            change: Literal["changed", "unchanged"] = "changed" if diff else "unchanged"
            yield DocumentChange(page.url, change, None, words, len(after.content.split()), diff)

    def _download(self, page: Page, kept: Row[Any]) -> Download:
        """The kept body, or else a new one. Raises Rejected if a crawl would not read the page."""
        via, added_by = Via(page.found_via), page.added_by and AddedBy(page.added_by)
        # As in a recrawl, a page of the site stays under the site's rules even if a stranger has added it.
        exempt_by = added_by if added_by is AddedBy.OPERATOR or via is Via.ADDED else None
        candidate = Candidate(
            url=page.url, found_via=via, depth=page.depth, link_text=page.link_text, added_by=exempt_by
        )
        if reason := self.admission.judge(candidate, page.found_on or "").reason:
            raise Rejected(reason)
        if page.reason == Reason.ACTION_LINK:  # Its link tells that, not its URL.
            raise Rejected(Reason.ACTION_LINK)
        if kept.body is not None:
            return Download(page.url, decompress(kept.body), kept.declared_type, page.link_text, kept.media_type)
        claim = Claim(
            url=page.url,
            host=urls.host_of(page.url),
            found_via=via,
            depth=page.depth,
            added_by=added_by,
            has_document=True,
        )
        result = self._fetch(claim)
        info = result.info
        if info.reason or result.body is None:
            status = f"HTTP {info.http_status}" if info.reason is Reason.HTTP_ERROR else None
            raise Rejected(info.reason or Reason.EMPTY, info.detail or status)
        return Download(page.url, decompress(result.body), result.declared_type, page.link_text, result.media_type)

    def _fetch(self, claim: Claim) -> FetchResult:
        """A locked page after an open one may mean that the session has ended, so it gets one new login."""
        result = self.fetcher.fetch_url(claim)
        keeper = self.trial.keeper
        if keeper and self.was_let_in and _is_locked(result) and self.fetcher.sources.sends_credentials(claim):
            keeper.discard(keeper.ticket())
            result = self.fetcher.fetch_url(claim)
        self.trial.check_login()
        self.was_let_in = not _is_locked(result)
        return result


def _is_locked(result: FetchResult) -> bool:
    return result.info.reason is Reason.LOGIN_PAGE or result.info.http_status in LOCKED


def _diff(before: Row[Any], after: Document) -> str:
    lines = unified_diff(_lines(before), _lines(after), n=1, lineterm="")
    shown = list(islice(lines, 2, 2 + MAX_DIFF_LINES + 1))  # The first two would name files.
    return "\n".join([*shown[:MAX_DIFF_LINES], "…"] if len(shown) > MAX_DIFF_LINES else shown)


def _lines(document: Row[Any] | Document) -> list[str]:
    properties = [(name, getattr(document, name)) for name in _PROPERTIES] + sorted(document.fields.items())
    return [f"[{name}] {value}" for name, value in properties if value] + document.content.splitlines()
