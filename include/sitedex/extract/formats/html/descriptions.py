"""Adds the descriptions of pictures to the main text. They have no say in what the main text is."""

import re
from heapq import merge

from sitedex.extract.formats.html.blocks import Block, Layout

_CAPTION_DISTANCE = 2  # In blocks.
_MAX_WRAPPERS = 10
_DRAWING = re.compile(r"diagram|chart|\bgraph\b|screenshot|\bmap\b|\bplot\b|sch[eé]ma|\bfig(?:ure\b|\.)", re.IGNORECASE)


def with_descriptions(layout: Layout, main: list[Block], *, is_all_content: bool = True) -> list[Block]:
    """Unless the markup marks all of `main` as content, its pictures are mostly decoration, and few of them count."""
    if not layout.descriptions:
        return main
    chosen = {block.index for block in main}
    seen = {block.text.casefold() for block in main if block.heading}
    kept = []
    for description in layout.descriptions:
        text, index = description.text.casefold(), description.index
        if text in seen or not chosen.issuperset(_neighbours(description, layout)):
            continue
        near = layout.blocks[max(index - _CAPTION_DISTANCE, 0) : index + _CAPTION_DISTANCE]
        if (is_all_content or _explains(description, layout)) and not any(
            text in each.text.casefold() for each in near
        ):
            seen.add(text)
            kept.append(description)
    return list(merge(kept, main, key=lambda block: block.index))


def _neighbours(description: Block, layout: Layout) -> list[int]:
    """The indexes of the blocks before and after it, within the nearest box that has any text."""
    box = description.box
    for _ in range(_MAX_WRAPPERS):
        if box.start == box.end and box.parent:
            box = box.parent
    box = box if box.start < box.end else layout.boxes[0]
    return [index for index in (description.index - 1, description.index) if box.start <= index < box.end]


def _explains(description: Block, layout: Layout) -> bool:
    """Whether it is called a diagram or the like, or the text leads up to it."""
    before = layout.blocks[description.index - 1] if description.index else None
    return bool(_DRAWING.search(description.text) or (before and not before.heading and before.text.endswith(":")))
