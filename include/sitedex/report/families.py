"""Finds the pages that stand behind another: its older versions, talk page, redirect copies and old revisions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from sitedex.load.sketches import sequences_of
from sitedex.load.versions import UNVERSIONED, Version, versions_in
from sitedex.platforms import platforms
from sitedex.store.queries import Queries, records

SQL = Queries(__file__)
_COMPARED_CHARACTERS = 5000
_LEAST_SHARED = 0.5  # Of the three-word sequences of the longer text.
_TEXTS_KEPT = 64


class _Page(NamedTuple):
    id: int
    url: str
    title: str | None
    canonical_url: str | None


def update_families(connection: Connection, site_id: int) -> None:
    pages = {row.url: _Page._make(row) for row in SQL.pages(connection, site_id=site_id)}
    SQL.replace_families(connection, site_id=site_id, members=records(list(_Families(connection, pages).members())))


class _Families:
    def __init__(self, connection: Connection, pages: Mapping[str, _Page]) -> None:
        self._pages = pages
        self._sequences = lru_cache(_TEXTS_KEPT)(
            lambda page: sequences_of(SQL.text(connection, id=page.id, length=_COMPARED_CHARACTERS).scalar_one())
        )
        self._leaders: dict[_Page, _Page] = {}
        self._spellings: dict[_Page, list[str]] = defaultdict(list)

    def members(self) -> Iterator[dict[str, object]]:
        """The rows of `sitedex.family_member`."""
        self._join_versions()
        self._join_side_pages()
        families = defaultdict(list)
        for page in self._leaders:
            families[self._head_of(page)].append(page)
        for head, others in families.items():
            for place, page in enumerate([head, *others]):
                yield {"page_id": page.id, "head_id": head.id, "place": place, "versions": self._spellings[page]}

    def _head_of(self, page: _Page) -> _Page:
        while page in self._leaders:
            page = self._leaders[page]
        return page

    def _join(self, page: _Page, leader: _Page) -> None:
        if page not in self._leaders and self._head_of(leader) != page:
            self._leaders[page] = leader

    def _join_versions(self) -> None:
        alike: dict[tuple[str, str], dict[_Page, Version | None]] = defaultdict(dict)
        for page in self._pages.values():
            for version in versions_in(page.url):
                alike[version.before, version.after][page] = version
        for (before, after), versions in alike.items():
            if unversioned := self._pages.get(before[:-1] + after):
                versions[unversioned] = None
            if len(versions) > 1:
                self._join_to_newest(versions)

    def _join_to_newest(self, versions: Mapping[_Page, Version | None]) -> None:
        canonical = {page.canonical_url for page in versions if page.canonical_url != page.url}
        ages = {page: version.age if version else UNVERSIONED for page, version in versions.items()}
        ordered = sorted(versions, key=lambda page: (page.url not in canonical, ages[page], page.url))
        are_plain = any(version and version.is_plain for version in versions.values())
        # A page that names no version may only happen to have that address.
        if not versions[ordered[0]] and ordered[0].url not in canonical and not self._are_alike(*ordered[:2]):
            del ordered[0]
        newest, *others = ordered
        older = [page for page in others if are_plain or self._are_alike(page, newest)]
        for page in older:
            self._join(page, newest)
        for page in [newest, *older]:
            if version := versions[page]:
                self._spellings[page] += version.spellings

    def _join_side_pages(self) -> None:
        known = platforms().side_pages
        addresses = [(re.compile(pattern), replacement) for pattern, replacement in known.addresses]
        is_revision = re.compile(known.revision).search
        by_title = {page.title: page for page in self._pages.values() if page.title and not is_revision(page.url)}
        for page in self._pages.values():
            articles = [self._pages.get(pattern.sub(replacement, page.url, 1)) for pattern, replacement in addresses]
            if page.title and is_revision(page.url):
                articles.append(by_title.get(page.title))
            # Some sites name their front page as canonical on every page.
            canonical = self._pages.get(page.canonical_url or "", page)
            if canonical != page and page not in self._leaders and self._are_alike(page, canonical):
                articles.append(canonical)
            for article in filter(None, articles):
                self._join(page, article)

    def _are_alike(self, one: _Page, other: _Page) -> bool:
        if _letters(one.title) != _letters(other.title):
            return False
        texts = self._sequences(one), self._sequences(other)
        return len(texts[0] & texts[1]) > _LEAST_SHARED * max(map(len, texts))


def _letters(title: str | None) -> str:
    """Without the version that it may name."""
    names = platforms().versions
    words = re.findall(r"[^\W\d_]{2,}", (title or "").lower())
    return " ".join(word for word in words if word not in (*names.current, *names.unreleased))
