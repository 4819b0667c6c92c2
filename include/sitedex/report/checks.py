"""Runs a site's saved queries through the search that apps get, and tells why one misses."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Engine, Row

from sitedex.config import MAX_CHECKED_PLACE, Check, Site
from sitedex.index.passages import LINK_TARGET
from sitedex.inputs.logins import Login
from sitedex.reasons import Reason
from sitedex.search.client import Client, PassageHit, SectionHit
from sitedex.search.explanation import explain_place
from sitedex.status.checks import CheckResult
from sitedex.store.queries import Queries

SQL = Queries(__file__)
MOST_URLS_SCANNED = 100_000  # For the cause of a miss. More would slow a large site's crawl.
_RIVALS_NAMED = 3
# A link's target, and the signs with which Markdown marks or escapes text.
_MARKUP = re.compile(LINK_TARGET + r"|[][*_`\\|]")

Page = Row[Any]


def run_checks(engine: Engine, site: Site, login_for: Callable[[str], Login]) -> list[CheckResult]:
    @cache
    def known_urls() -> list[str]:
        with engine.connect() as connection:
            return list(SQL.urls(connection, site=site.name, limit=MOST_URLS_SCANNED).scalar() or [])

    client = _OneVectorClient(engine, login_for)
    return [_CheckRun(engine, client, site, check, known_urls).result() for check in site.checks]


def holds(markdown: str, text: str) -> bool:
    """Ignores case, spacing and markup. A number must be whole: "16 weeks" does not hold "6 weeks"."""
    sought = _comparable(text)
    before, after = (r"(?<!\d)" if sought[:1].isdigit() else ""), (r"(?!\d)" if sought[-1:].isdigit() else "")
    return bool(re.search(before + re.escape(sought) + after, _comparable(markdown)))


def _comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _MARKUP.sub("", text)).casefold().replace("’", "'").split())


class _OneVectorClient(Client):
    """A check may search several times. It asks the model once, so all its searches are of one kind."""

    def __init__(self, engine: Engine, login_for: Callable[[str], Login]) -> None:
        super().__init__(engine, login_for)
        self.vectors: dict[str, list[float] | None] = {}

    def vector_of(self, query: str, site: str | None, filters: Mapping[str, object] | None) -> list[float] | None:
        if query not in self.vectors:
            self.vectors[query] = super().vector_of(query, site, filters)
        return self.vectors[query]


@dataclass(frozen=True)
class _CheckRun:
    """Only a miss looks further than `top`, so a check that passes costs one search for `url` and one for `text`."""

    engine: Engine
    client: _OneVectorClient
    site: Site
    check: Check
    known_urls: Callable[[], list[str]]

    def result(self) -> CheckResult:
        by_url = self._by_url() if self.check.url else None
        if by_url and not (by_url.passed and self.check.text):
            return by_url
        by_text = self._by_text((by_url and by_url.url) or None)
        return by_url if by_url and by_text.passed else by_text

    def _by_url(self) -> CheckResult:
        for depth in (self.check.top, MAX_CHECKED_PLACE):
            hits = self.client.find(self.check.query, site=self.site.name, max_results=depth)
            for place, hit in enumerate(hits, 1):
                if re.search(self.check.url or "", hit.url):
                    return self._found(hits, place, hit.url, is_in_time=depth == self.check.top)
        if page := self._page(self._former_answer()) or self._first_matching_page():
            cause = self._absence(page) or f"{page.url} {self._lack(page.url) or _behind(hits, None)}"
            return self._result(None, page.url, cause)
        if len(self.known_urls()) < MOST_URLS_SCANNED:
            return self._result(None, None, f"the site has met no URL that matches {self.check.url}")
        cause = f"no result matches {self.check.url}, nor do the site's first {MOST_URLS_SCANNED:,} URLs"
        return self._result(None, None, f"{cause}; `sitedex explain URL --query WORDS` tells where a page stands")

    def _by_text(self, wanted_url: str | None) -> CheckResult:
        text = self.check.text or ""
        for depth in (self.check.top, MAX_CHECKED_PLACE):
            passages = self.client.passages(self.check.query, site=self.site.name, max_results=depth)
            for place, passage in enumerate(passages, 1):
                if holds(passage.markdown, text):
                    subject = f'the passage of {passage.url} with "{text}"'
                    return self._found(passages, place, subject, is_in_time=depth == self.check.top)
        page = self._page(wanted_url or self._former_answer())
        if page is None:
            return self._result(None, None, f'no passage that the query finds has "{text}"')
        if cause := self._absence(page):
            return self._result(None, page.url, cause)
        with self.engine.connect() as connection:
            content = SQL.content(connection, page_id=page.id).scalar() or ""
        if not holds(content, text):
            return self._result(None, page.url, f'{page.url} lacks the text "{text}"')
        lack = self._lack(page.url) or "not in a passage that the query finds"
        return self._result(None, page.url, f'{page.url} has "{text}", but {lack}')

    def _found(
        self, hits: Sequence[SectionHit | PassageHit], place: int, subject: str, *, is_in_time: bool
    ) -> CheckResult:
        url = hits[place - 1].url
        if is_in_time:
            return self._result(place, url, None)
        lack = self._lack(url)
        return self._result(place, url, f"{subject} {_behind(hits, place)}" + (f"; the page {lack}" if lack else ""))

    def _result(self, place: int | None, url: str | None, cause: str | None) -> CheckResult:
        if cause and self.site.embeddings and self.client.vectors[self.check.query] is None:
            cause += "; the search went by words alone, since the query got no vector"
        return CheckResult(self.check.query, self.check.expected, cause is None, place, url, cause)

    def _former_answer(self) -> str | None:
        with self.engine.connect() as connection:
            url: str | None = SQL.former_answer(
                connection, site=self.site.name, query=self.check.query, expected=self.check.expected
            ).scalar()
        return url

    def _first_matching_page(self) -> Page | None:
        """An indexed one, if there is any. The pattern is Python's, so PostgreSQL cannot apply it."""
        return self._page(next(filter(re.compile(self.check.url or "").search, self.known_urls()), None))

    def _page(self, url: str | None) -> Page | None:
        with self.engine.connect() as connection:
            return SQL.page(connection, site=self.site.name, url=url).first()

    @staticmethod
    def _absence(page: Page) -> str | None:
        if page.has_document:
            return None
        if page.reason is None:
            return f"{page.url} is not indexed yet"
        return (
            f"{page.url} is not indexed: {Reason(page.reason).explain(page.http_status, page.detail)} [{page.reason}]"
        )

    def _lack(self, url: str) -> str | None:
        standings = explain_place(self.client, self.site.name, url, self.check.query)
        lacking = ", ".join(f'"{word}"' for page in standings[:1] for word in page.lacking_words)
        return f"lacks {lacking}" if lacking else None


def _behind(hits: Sequence[SectionHit | PassageHit], place: int | None) -> str:
    where = f"is at place {place}" if place else f"is not among the first {MAX_CHECKED_PLACE} results"
    rivals = list(dict.fromkeys(hit.url for hit in hits[: place and place - 1]))
    if not rivals:
        return "is not found"
    kind = "passages of " if isinstance(hits[0], PassageHit) else ""
    return f"{where}, behind {kind}{', '.join(rivals[:_RIVALS_NAMED])}"
