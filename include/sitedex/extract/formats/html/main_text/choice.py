"""Chooses the blocks that are a page's main text."""

import json
from functools import cache
from importlib.resources import files
from itertools import compress, pairwise

import numpy as np

from sitedex.extract.formats.html.blocks import Block, Layout
from sitedex.extract.formats.html.main_text.controls import without_buttons, without_controls
from sitedex.extract.formats.html.main_text.features import Column, Columns, Mask
from sitedex.extract.formats.html.main_text.overlap import shares_in
from sitedex.extract.formats.html.main_text.roles import CLUTTER, BoxRole, Roles
from sitedex.extract.formats.html.metadata import Metadata
from sitedex.extract.formats.html.tables import tables_of
from sitedex.extract.formats.html.trafilatura_calls import trafilatura_text

WEIGHTS_FILE = files(__package__) / "weights.json"
_SHORT_PAGE_LENGTH = 250
_LEAST_SHARE_OF_MAIN = 0.1  # Some site builders call the first banner of a page its main part.
_MAX_GAP_LENGTH = 1000
_DOUBTFUL_SHARE = 0.05
_TRAFILATURA_WEIGHT = 1.5
_MAX_HTML_LENGTH = 2_000_000  # trafilatura's time grows faster than the page does.


def main_text_by_scores(layout: Layout, roles: Roles, metadata: Metadata) -> list[Block]:
    columns = Columns(layout, roles, metadata)
    scores = np.sum([_weights()[name] * values for name, values in columns.features().items()], axis=0)
    chosen = _likeliest(scores, columns)
    if _is_doubtful(chosen, columns) and len(html := layout.boxes[0].node.html or "") <= _MAX_HTML_LENGTH:
        shares = np.array(shares_in(trafilatura_text(f"<html>{html}</html>", quick=True), layout.blocks))
        chosen = _likeliest(scores + _TRAFILATURA_WEIGHT * shares, columns)
    if columns.headline is not None:
        chosen[columns.headline] = True
    return without_controls(_with_headings(layout, _without_gaps(chosen, columns).tolist()))


def main_text_by_trafilatura(layout: Layout, html: str) -> list[Block]:
    """Its text is traced back to the page's blocks, which gives it sections, anchors and Markdown."""
    shares = shares_in(trafilatura_text(html, quick=False), layout.blocks)
    return _with_headings(layout, [share > 1 / 2 for share in shares])


def plain_content(layout: Layout, roles: Roles, *, has_navigation: bool) -> list[Block] | None:
    """Where the markup marks the content and names no clutter in it, as in most manuals, all of it counts."""
    lengths = {box: _length(layout.blocks_in(box)) for box in (layout.boxes[0], *roles.boxes[BoxRole.MAIN][:3])}
    page_length = lengths.pop(region := layout.boxes[0])
    if lengths and max(lengths.values()) >= _LEAST_SHARE_OF_MAIN * page_length:
        region = max(lengths, key=lengths.__getitem__)
    elif not has_navigation and page_length > _SHORT_PAGE_LENGTH:
        return None
    for role in CLUTTER:
        if any(region.start <= box.start and box.end <= region.end for box in roles.boxes[role]):
            return None
    return without_buttons(layout.blocks_in(region))


def _likeliest(scores: Column, columns: Columns) -> Mask:
    """The best blocks, down to the score that gives the highest expected F1. So a weak page still gets a text."""
    likelihood = (1 + np.tanh(scores / 2)) / 2
    for table in set(tables_of(columns.layout).values()):  # A table stays or goes as a whole.
        cells = list(table.places)
        likelihood[cells] = np.average(likelihood[cells], weights=columns.length[cells])
    order = np.argsort(-likelihood)
    expected_hits = np.cumsum((likelihood * columns.length)[order])
    expected_f1 = expected_hits / (np.cumsum(columns.length[order]) + expected_hits[-1])
    chosen: Mask = likelihood >= likelihood[order[expected_f1.argmax()]]
    return chosen


def _is_doubtful(chosen: Mask, columns: Columns) -> bool:
    """Whether the page does not mark its content, and much text would go that is not named as clutter."""
    if columns.inside[BoxRole.MAIN].any() or columns.inside[BoxRole.ARTICLE].any():
        return False
    unlinked = columns.length * (1 - columns.link_share)
    return bool(unlinked[~chosen & ~columns.named_as_clutter].sum() > _DOUBTFUL_SHARE * unlinked.sum())


def _without_gaps(chosen: Mask, columns: Columns) -> Mask:
    """A short list of links or a repeated line of code, between two paragraphs, belongs to them."""
    for before, after in pairwise(chosen.nonzero()[0].tolist()):
        gap = slice(before + 1, after)
        if after > before + 1 and not columns.named_as_clutter[gap].any():
            chosen[gap] = columns.length[gap].sum() <= _MAX_GAP_LENGTH
    return chosen


def _with_headings(layout: Layout, chosen: list[bool]) -> list[Block]:
    """A heading stays with the text below it, or that text would fall into the section before."""
    for block in reversed(layout.blocks[:-1]):
        if chosen[block.index + 1] and (block.heading or block.box.tag == "dt"):
            chosen[block.index] = True
    return list(compress(layout.blocks, chosen))


def _length(blocks: list[Block]) -> int:
    return sum([len(block.text) for block in blocks])


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text())
    return weights
