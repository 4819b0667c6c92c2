"""Finds the lists: pages whose text mostly names or quotes the pages that they link to."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Row

from sitedex.platforms import platforms
from sitedex.store.queries import Queries

SQL = Queries(__file__)
_CHUNK_SIZE = 200
_TEXTS_KEPT = 256
_READ_CHARACTERS = 50_000
_MOST_OWN_SHARE = 0.4  # Of a list's text.
_QUOTED_CHARACTERS = 50  # Only a line's beginning is compared, since a teaser breaks off.
_CAPTION_CHARACTERS = 80  # Below an entry's name, a line this short is its date, its author or "Read more".
_NAME_CHARACTERS = 200


def update_lists(connection: Connection, site_id: int) -> None:
    """Judges the web pages that have been loaded since the site's last successful crawl."""

    @lru_cache(_TEXTS_KEPT)
    def text_of(page_id: int) -> str:
        return (SQL.text(connection, id=page_id, length=_READ_CHARACTERS).scalar() or "").replace("\n", " ")

    page_ids = sorted(set(SQL.newly_loaded(connection, site_id=site_id).scalars()))
    for start in range(0, len(page_ids), _CHUNK_SIZE):
        chunk = page_ids[start : start + _CHUNK_SIZE]
        pages = SQL.pages_with_links(connection, page_ids=chunk, length=_READ_CHARACTERS).all()
        targets = list({target for page in pages for target in page.target_ids})
        titles = {row.id: row.title for row in SQL.titles(connection, page_ids=targets)}
        shares = {page.id: _own_share(page, titles, text_of) for page in pages}
        lists = {page_id: share for page_id, share in shares.items() if share <= _MOST_OWN_SHARE}
        SQL.forget_lists(connection, page_ids=chunk)
        redirects = [page.id for page in pages if re.search(platforms().lists.redirects, page.url)]
        lists |= dict.fromkeys(redirects, 0.0)
        if lists:
            SQL.add_lists(connection, page_ids=list(lists), own_shares=list(lists.values()), redirects=redirects)


def _own_share(page: Row[Any], titles: Mapping[int, str], text_of: Callable[[int], str]) -> float:
    links = {text: target for text, target in zip(page.link_texts, page.target_ids, strict=True) if target in titles}
    names = {titles[target]: target for target in links.values()} | links
    names.pop("", None)
    lines = page.content.splitlines()
    if lines and lines[0] in (page.title or ""):  # Its own heading. A link with that name leads to another version.
        names.pop(lines.pop(0), None)
    entries = {line: names[line] for line in lines if line in names}
    quoted = _quoted(lines, entries, text_of)
    # A post may link to its own tag page, which quotes it. But it does not make a heading of that link.
    has_teasers = len(quoted) > 1 or any(entries.get(heading) in quoted for heading in page.headings)
    borrowed = _linked(lines, names) + has_teasers * quoted.total()
    share = max(0.0, 1 - borrowed / max(1, sum(map(len, lines))))
    known = platforms().lists
    if re.search(known.certain, page.url) or (re.search(known.likely, page.url) and (has_teasers or len(entries) > 1)):
        return share * _MOST_OWN_SHARE
    return share


def _linked(lines: list[str], names: Mapping[str, int]) -> int:
    """How many characters are in lines that are mostly one link."""
    whole = sum(len(line) for line in lines if line in names)
    others = [line for line in lines if line not in names and len(line) <= _NAME_CHARACTERS]
    text = "\n".join(others)
    longest_first = sorted((name for name in names if name in text), key=len, reverse=True)
    return whole + sum(len(line) for line in others if _is_mostly_one_of(longest_first, line))


def _is_mostly_one_of(longest_first: list[str], line: str) -> bool:
    for name in longest_first:
        if 2 * len(name) <= len(line):
            break
        if name in line:
            return True
    return False


def _quoted(lines: list[str], entries: Mapping[str, int], text_of: Callable[[int], str]) -> Counter[int]:
    """For each page that is quoted below its name, the characters of the quotation and its captions."""
    quoted: Counter[int] = Counter()
    captions: Counter[int] = Counter()
    target = None
    for line in lines:
        if line in entries:
            target = entries[line]
        elif target:
            beginning = line[:_QUOTED_CHARACTERS].strip(" .…[]")
            if len(beginning) >= _QUOTED_CHARACTERS // 4 and beginning in text_of(target):
                quoted[target] += len(line)
            elif len(line) <= _CAPTION_CHARACTERS:
                captions[target] += len(line)
            else:
                target = None
    return Counter({target: size + min(captions[target], 2 * _CAPTION_CHARACTERS) for target, size in quoted.items()})
