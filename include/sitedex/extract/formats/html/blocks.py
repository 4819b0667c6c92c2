"""Reads a parsed page as a flat list of text blocks, in one walk. All later steps work on that list."""

from collections.abc import Iterator
from itertools import accumulate, compress

from msgspec import Struct
from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.furniture import is_copy_button, is_service_link
from sitedex.extract.formats.html.inline.line import Line
from sitedex.extract.formats.html.inline.pictures import Saying, is_picture_url, saying_of
from sitedex.extract.formats.html.inline.runs import CODE, LINE_BREAK, STRUCK, Run
from sitedex.extract.formats.html.listings import code_of

_FRAME_TAGS = markup.HEADINGS | {"blockquote", "dt", "li", "td", "th"}
_MAX_FRAMES = 16
_MAX_NOSCRIPT_NOTICE = 300  # A short <noscript> asks for JavaScript. A long one is the page itself.
_STYLES = dict.fromkeys(markup.CODE, CODE) | dict.fromkeys(markup.STRUCK, STRUCK)
_PICTURES = frozenset({"img", "svg", "input"})
_SPECIAL_TAGS = markup.INVISIBLE | {"br", "i", "math", "noscript", "span", "sub", "sup"}
_CELLS = "td", "th"
_CELL_ROLES = "cell", "gridcell"
_CONTROLS = "button", "summary"


class Box(Struct, eq=False):
    """A block-level element. It holds the blocks from `start` up to, but not including, `end`."""

    node: LexborNode
    tag: str
    parent: "Box | None"
    start: int
    end: int = 0


class Block(Struct, eq=False, gc=False):
    """A paragraph, a heading, a table cell, a listing or the like."""

    index: int
    text: str
    runs: list[Run]
    box: Box
    frames: tuple[Box, ...]  # The headings, terms, list items, quotations and cells around it, outermost first.
    heading: Box | None = None  # The outermost heading among them.


class Layout:
    """The blocks of a body, or of some parts of it, and the boxes around them. Both are in document order."""

    def __init__(self, body: LexborNode, parts: list[LexborNode] | None = None) -> None:
        self.blocks: list[Block] = []
        self.descriptions: list[Block] = []  # Of pictures that stand alone. Each has the index of the next block.
        self.boxes = [Box(body, "body", None, 0)]
        self._line = Line(body)
        self._box = self.boxes[0]
        self._frames: tuple[Box, ...] = ()
        self._heading: Box | None = None
        for part in [body] if parts is None else parts:
            self._read(part)
            self._end_block()
        self.boxes[0].end = len(self.blocks)

    def blocks_in(self, box: Box) -> list[Block]:
        return self.blocks[box.start : box.end]

    def drop(self, boxes: list[Box]) -> None:
        """Takes out the blocks of these boxes."""
        if not boxes:
            return
        is_kept = [True] * len(self.blocks)
        for box in boxes:
            is_kept[box.start : box.end] = [False] * (box.end - box.start)
        dropped = set(boxes)
        for box in self.boxes:
            if box.parent in dropped:
                dropped.add(box)
        self.descriptions = [block for block in self.descriptions if block.box not in dropped]
        new_index = list(accumulate(is_kept, initial=0))
        self.blocks = list(compress(self.blocks, is_kept))
        for block in self.blocks + self.descriptions:
            block.index = new_index[block.index]
        for box in self.boxes:
            box.start, box.end = new_index[box.start], new_index[box.end]

    def _read(self, root: LexborNode) -> None:  # noqa: C901 - a call for each element would slow every page down.
        """A loop with a stack, since markup can nest deeper than Python can recurse."""
        stack: list[tuple[Iterator[LexborNode], str | None, int, tuple[Box, ...] | None]] = []
        children: Iterator[LexborNode] = iter([root])
        href, style, line = None, 0, self._line
        while True:
            for node in children:
                if (text := node.text_content) is not None:
                    if line.runs or not text.isspace():
                        line.add_text(node, text, href, style)
                elif (tag := node.tag or "") in markup.BLOCKS:
                    stack.append((children, href, style, self._frames))
                    children = node.iter(include_text=True) if self._open(node, tag, style) else iter(())
                    break
                elif tag == "a":
                    target, heading = node.attrs.get("href"), self._heading.node if self._heading else None
                    if not (target and (heading or target[0] == "#") and is_service_link(node, target, heading)):
                        stack.append((children, href, style, None))
                        children, href = node.iter(include_text=True), target
                        break
                elif tag == "span" and node.first_child is not None:
                    stack.append((children, href, style, None))
                    children = node.iter(include_text=True)
                    break
                elif tag not in _SPECIAL_TAGS or self._add_inline(node, tag, href, style):
                    stack.append((children, href, style, None))
                    children, style = node.iter(include_text=True), style | _STYLES.get(tag, 0)
                    break
            else:
                if not stack:
                    return
                children, href, style, outer_frames = stack.pop()
                if outer_frames is not None:
                    self._close(outer_frames)

    def _add_inline(self, node: LexborNode, tag: str, href: str | None, style: int) -> bool:
        """Adds what the element itself shows. Returns whether its children are to be read."""
        if tag in ("span", "i"):
            if _is_blank(node):  # An icon.
                self._add_picture(node, tag, href)
            return True
        if tag in _PICTURES:
            self._add_picture(node, tag, href)
        elif tag == "br":
            self._line.runs.append((LINE_BREAK, None, 0))
        elif tag == "math":
            self._line.add_formula(node, href, style)
        elif tag in ("sup", "sub"):
            return not self._line.add_shifted(node, href, style)
        return tag == "noscript" and markup.visible_length(node) > _MAX_NOSCRIPT_NOTICE

    def _add_picture(self, node: LexborNode, tag: str, href: str | None) -> None:
        frame = self._frames[-1].tag if self._frames else None
        if frame not in _CELLS and (self._box.tag in _CONTROLS or (href and not is_picture_url(href))):
            return
        if not (said := saying_of(node, tag)) or (self._heading and said[1] is not Saying.MARK):
            return
        text, saying = said
        is_in_cell = any(each.tag in _CELLS for each in self._frames) or _is_cell(self._box)
        is_added = self._line.add_picture(node, text, saying, is_in_cell=is_in_cell)
        if not is_added and saying is Saying.DESCRIPTION and frame != "dt":
            index = len(self.blocks) + self._line.has_text
            self.descriptions.append(Block(index, text, [(text, None, 0)], self._box, self._frames))

    def _open(self, node: LexborNode, tag: str, style: int) -> bool:
        """Returns whether its children are to be read."""
        if self._line.runs:
            self._end_block()
        if self._line.waiting:
            self._forget_pictures(tag)
        self._box = box = Box(node, tag, self._box, len(self.blocks))
        self.boxes.append(box)
        if tag in _FRAME_TAGS:
            self._frames = (*self._frames[1 - _MAX_FRAMES :], box)
            if tag in markup.HEADINGS:
                self._heading = self._heading or box
        if self._frames and tag in ("td", "div") and self._frames[-1].tag in _CELLS and _is_blank(node):
            self._add_picture(node, tag, None)
        elif tag == "pre":
            code = code_of(node, is_struck=bool(style & STRUCK))
            if text := "\n".join(_folded_code(line) for line in code.splitlines() if line.strip()):
                self.blocks.append(
                    Block(len(self.blocks), text, [(code, None, CODE)], box, self._frames, self._heading)
                )
            return False
        return tag != "button" or not is_copy_button(node)

    def _close(self, outer_frames: tuple[Box, ...]) -> None:
        box, line = self._box, self._line
        if line.runs:
            self._end_block()
        if line.waiting:
            if _is_cell(box):
                line.add_waiting_pictures()
                self._end_block()
            self._forget_pictures(box.tag)
        if box is self._heading:
            self._heading = None
        box.end = len(self.blocks)
        self._box, self._frames = box.parent or box, outer_frames

    def _forget_pictures(self, tag: str) -> None:
        """At the edge of a box. Within one item or cell, a tick still belongs to the text that follows."""
        if tag in _FRAME_TAGS or not (self._frames or tag == "label"):
            self._line.waiting = []

    def _end_block(self) -> None:
        text, runs = self._line.take()
        if text:
            self.blocks.append(Block(len(self.blocks), text, runs, self._box, self._frames, self._heading))


def _is_cell(box: Box) -> bool:
    return box.tag in _CELLS or box.node.attrs.get("role") in _CELL_ROLES


def _is_blank(node: LexborNode) -> bool:
    child = node.first_child
    return child is None or (child.next is None and (child.text_content or "").isspace())


def _folded_code(line: str) -> str:
    return " " * (len(line) - len(line.lstrip())) + " ".join(line.split())
