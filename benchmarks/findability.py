"""Checks that speed has not cost text: a page's own words find it, and the words of the site's template do not."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from benchmarks.harness import print_table
from sitedex.store.database import connect
from sitedex.store.queries import Queries

SQL = Queries(__file__)
# What each manual's own markup says is content, and what it says is not.
CONTENT = 'div[role="main"], body#docContent'
TEMPLATE = ".navheader, .navfooter, .related, .footer, .sphinxsidebar, .mobile-nav"
BLOCKS = "p, div, li, dt, dd, td, th, pre, br, h1, h2, h3, h4, h5, h6"
_WORD = re.compile(r"(?<![\w+#.-])[a-z]{2,64}(?![\w+#-])")


def print_findability(database_url: str, origin: str, manuals: Mapping[str, Path]) -> None:
    rows = []
    engine = connect(database_url)
    with engine.connect() as connection:
        for site, folder in manuals.items():
            urls = SQL.urls(connection, site=site).scalars().all()
            asked: dict[str, list[str]] = {"headings": [], "urls": []}
            tally: Counter[str] = Counter()
            template_words: Counter[str] = Counter()
            for url in urls:
                headings, words, template = _read(folder / (url.removeprefix(f"{origin}/{site}/") or "index.html"))
                template_words.update(template)
                tally.update(SQL.words_found(connection, site=site, url=url, words=list(words)).one()._asdict())
                asked["headings"] += headings
                asked["urls"] += [url] * len(headings)
            tally.update(SQL.headings_found(connection, site=site, **asked).one()._asdict())
            everywhere = [word for word, pages in template_words.items() if pages > 0.9 * len(urls)]
            worst = SQL.commonest(connection, site=site, words=everywhere).one()
            shares = (f"{tally[f'{kind}_found']:,} of {tally[kind]:,}" for kind in ("headings", "words"))
            rows.append([site, *shares, f"{worst.documents / len(urls):.0%} (`{worst.word}`)"])
    engine.dispose()
    print_table(
        ["Manual", "Headings that find their page", "Words that do", "Most pages found by a template word"], rows
    )


def _read(path: Path) -> tuple[list[str], set[str], set[str]]:
    """The page's headings, its distinct words, and the words of its template that are not in its title."""
    tree = LexborHTMLParser(path.read_text("utf-8"))
    tree.strip_tags(["script", "style", "noscript"])
    for block in tree.css(BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    template = set(_WORD.findall(" ".join(node.text() for node in tree.css(TEMPLATE)).lower()))
    template -= set(_WORD.findall(tree.css("title")[0].text().lower()))
    for node in tree.css(".navheader, .navfooter"):
        node.decompose()
    content = tree.css(CONTENT)[0]
    headings = [re.sub(r'["¶-]', " ", node.text()) for node in content.css("h1, h2, h3, h4, h5, h6")]
    return headings, set(_WORD.findall(content.text().lower())), template
