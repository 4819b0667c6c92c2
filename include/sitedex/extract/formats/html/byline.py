"""Asks trafilatura for the author and the date of a page that does not state them outright.

It is given only the places where a byline stands. That is many times quicker than the whole page, and keeps it from
taking the name or the date of a reader's comment, or of another article.
"""

import re
from html import escape
from itertools import islice

from sitedex.extract.formats.html.blocks import Block, Layout
from sitedex.extract.formats.html.main_text.headings import headline_of, is_closing_heading
from sitedex.extract.formats.html.main_text.roles import BoxRole, Roles
from sitedex.extract.formats.html.metadata import Metadata, PageType
from sitedex.extract.formats.html.trafilatura_calls import trafilatura_byline

_BLOCKS_BEFORE_HEADLINE, _BLOCKS_AFTER_HEADLINE = 4, 12
_MAX_LINE_LENGTH = 200
_MAX_BLOCKS_IN_A_BYLINE = 8
_MAX_BYLINES = 12
_BY_A_NAME = re.compile(r"(?:Written |Posted )?[Bb]y:? [A-Z].{2,50}")
_AUTHOR_HINT = re.compile(r"author|byl|writer|creator|username", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


def read_byline(
    layout: Layout, roles: Roles, metadata: Metadata, main: list[Block], url: str
) -> tuple[str | None, str | None]:
    """The author and the date, as far as they are found."""
    tags = metadata.byline_tags
    body = "".join(_places(layout, roles, metadata, main)) if main else ""
    may_add_author = not metadata.author and _AUTHOR_HINT.search(tags + body)
    may_add_date = not metadata.published_at and _YEAR.search(url + tags + body)
    if not (may_add_author or may_add_date):
        return None, None
    return trafilatura_byline(f"<html><head>{tags}</head><body>{body}</body></html>", url)


def _places(layout: Layout, roles: Roles, metadata: Metadata, main: list[Block]) -> list[str]:
    """The markup of the lines around the headline, and of the boxes that are named like a byline."""
    headline = headline_of(main, metadata.title) or main[0].index
    closing = next(filter(is_closing_heading, layout.blocks[headline + 1 :]), None)
    end = closing.index if closing else len(layout.blocks)
    foreign = [BoxRole.REVIEW, BoxRole.PROMOTION, BoxRole.POPUP] + [BoxRole.COMMENT] * (
        metadata.page_type is not PageType.FORUM
    )
    is_own = [True] * end + [False] * (len(layout.blocks) - end)
    for box in (box for role in foreign for box in roles.boxes[role] if not box.start <= headline < box.end):
        is_own[box.start : box.end] = [False] * (box.end - box.start)

    near = range(max(headline - _BLOCKS_BEFORE_HEADLINE, 0), headline + _BLOCKS_AFTER_HEADLINE)
    named = [box for box in roles.boxes[BoxRole.BYLINE] if box.end - box.start <= _MAX_BLOCKS_IN_A_BYLINE]
    named = [box for box in named if is_own[box.start]][:_MAX_BYLINES]
    places = [box.node.html or "" for box in named if box.start in near]
    places += [_markup(block) for block in layout.blocks[near.start : near.stop] if is_own[block.index]]
    places += [box.node.html or "" for box in named if box.start not in near]
    return list(dict.fromkeys(places))


def _markup(block: Block) -> str:
    if len(block.text) > _MAX_LINE_LENGTH or block.box.tag == "pre":
        return ""
    if _BY_A_NAME.fullmatch(block.text):
        return f'{_own_markup(block)}<p class="byline">{escape(block.text)}</p>'
    return _own_markup(block)


def _own_markup(block: Block) -> str:
    if block.box.end - block.box.start == 1:
        return block.box.node.html or ""
    # Its box holds other blocks too. Of the box's own elements, only a <time> says more than its text does.
    times = [node.html or "" for node in islice(block.box.node.iter(), _MAX_BLOCKS_IN_A_BYLINE) if node.tag == "time"]
    return f"<p>{escape(block.text)}</p>{''.join(times)}"
