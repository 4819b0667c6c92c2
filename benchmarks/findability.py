"""Checks that speed has not cost text: a page's own words find it, and the words of the site's template do not."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser
from sqlalchemy import Connection, Row

from benchmarks.harness import print_table
from sitedex.index.analysis.patterns import PATTERNS
from sitedex.store.database import connect
from sitedex.store.queries import Queries

SQL = Queries(__file__)
# What each manual's own markup says is content, and what it says is not.
CONTENT = 'div[role="main"], body#docContent'
TEMPLATE = ".navheader, .navfooter, .related, .footer, .sphinxsidebar, .mobile-nav"
BLOCKS = "p, div, li, dt, dd, td, th, pre, br, h1, h2, h3, h4, h5, h6"
_TEMPLATE_SHARE = 0.9
_WORD = re.compile(r"(?<![\w+#.-])[a-z]{2,64}(?![\w+#-])")
_NAME_PART = re.compile(PATTERNS["part_pattern"])


@dataclass(frozen=True)
class _Page:
    headings: list[str]
    words: set[str]  # Of its content.
    own_fragments: set[str]  # Of its content, title and path, with the parts of names such as `is_new` and `FreeBSD`.
    template_words: set[str]


def print_findability(database_url: str, origin: str, manuals: Mapping[str, Path]) -> None:
    engine = connect(database_url)
    with engine.connect() as connection:
        rows = [[site, *_shares(connection, site, f"{origin}/{site}/", folder)] for site, folder in manuals.items()]
    engine.dispose()
    print_table(["Manual", "Headings that find their page", "Words that do", "Template words that do"], rows)


def _shares(connection: Connection, site: str, start_url: str, folder: Path) -> list[str]:
    urls = SQL.urls(connection, site=site).scalars().all()
    pages = {url: _read(folder, url.removeprefix(start_url) or "index.html") for url in urls}
    pages_with = Counter(word for page in pages.values() for word in page.template_words)
    everywhere = {word for word, count in pages_with.items() if count > _TEMPLATE_SHARE * len(pages)}

    def words_found(url: str, words: Iterable[str], apart_from: Iterable[str] = ()) -> Row[Any]:
        return SQL.words_found(connection, site=site, url=url, words=list(words), apart_from=list(apart_from)).one()

    headings = SQL.headings_found(
        connection,
        site=site,
        headings=[heading for page in pages.values() for heading in page.headings],
        urls=[url for url, page in pages.items() for _ in page.headings],
    ).all()
    content = [words_found(url, page.words) for url, page in pages.items()]
    template = [words_found(url, page.template_words & everywhere, page.own_fragments) for url, page in pages.items()]
    return [
        f"{sum(row.found for row in rows):,} of {sum(row.asked for row in rows):,}"
        for rows in (headings, content, template)
    ]


def _read(folder: Path, path: str) -> _Page:
    tree = LexborHTMLParser((folder / path).read_text("utf-8"))
    tree.strip_tags(["script", "style", "noscript"])
    for block in tree.css(BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    template = " ".join(node.text() for node in tree.css(TEMPLATE)).lower()
    for node in tree.css(".navheader, .navfooter"):
        node.decompose()
    content = tree.css(CONTENT)[0]
    text = content.text()
    own_text = f"{path} {tree.css('title')[0].text()} {text}"
    return _Page(
        headings=[re.sub(r'["¶-]', " ", node.text()) for node in content.css("h1, h2, h3, h4, h5, h6")],
        words=set(_WORD.findall(text.lower())),
        own_fragments={*re.findall("[a-z]+", own_text.lower()), *map(str.lower, _NAME_PART.findall(own_text))},
        template_words=set(_WORD.findall(template)),
    )
