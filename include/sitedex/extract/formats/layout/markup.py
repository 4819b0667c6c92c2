"""Writes a page's blocks as HTML, in which all of their text is escaped."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from sitedex.extract.formats.layout.page import (
    BACK_ON_THE_LINE,
    LEADERS,
    LINE_BREAK,
    LOWERED,
    MARKS,
    RAISED,
    Block,
    Heading,
    Paragraph,
    Table,
)

_SHIFTED = re.compile(f"([{RAISED}{LOWERED}])([^{BACK_ON_THE_LINE}]*){BACK_ON_THE_LINE}")
_UNSPACED = "\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef"  # Chinese and Japanese.
_WRAP_WITHOUT_SPACE = re.compile(f"\n(?<=[{_UNSPACED}]\n)(?=[{_UNSPACED}])")


def html_of(blocks: list[Block]) -> Iterator[str]:
    for is_list, members in groupby(blocks, lambda block: isinstance(block, Paragraph) and block.is_item):
        html = "".join(map(_element, members))
        yield f"<ul>{html}</ul>" if is_list else html


def _element(block: Block) -> str:
    if isinstance(block, Table):
        tags = ["th" if block.has_header else "td", *["td"] * (len(block.rows) - 1)]
        rows = (
            "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in row)
            for tag, row in zip(tags, block.rows, strict=True)
        )
        return f"<table><tr>{'<tr>'.join(rows)}</table>"
    if isinstance(block, Heading):
        tag = f"h{min(block.level, 6)}"
    else:
        tag = "pre" if block.is_code else "li" if block.is_item else "p"
    return f"<{tag}>{_inline(block.text)}</{tag}>"


def _inline(text: str) -> str:
    html = LEADERS.sub("…", escape(text, quote=False))
    if html.isascii():
        return html
    html = _SHIFTED.sub(lambda each: f"<sup>{each[2]}</sup>" if each[1] == RAISED else f"<sub>{each[2]}</sub>", html)
    return _WRAP_WITHOUT_SPACE.sub("", MARKS.sub("", html)).replace(LINE_BREAK, "<br>")
