"""Reads a parsed page as a flat list of text blocks, in one walk. All later steps work on that list."""

from collections.abc import Iterator
from itertools import accumulate, compress

from msgspec import Struct
from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.spacing import Spacing

LINE_BREAK = "\0"  # Stands for <br> in a run. No parsed text holds it.
_FRAME_TAGS = markup.HEADINGS | {"blockquote", "dt", "li", "td", "th"}
_MAX_FRAMES = 16
_CLOSING_PUNCTUATION = tuple(".,:;!?%)")
_MAX_NOSCRIPT_NOTICE = 300  # A short <noscript> asks for JavaScript. A long one is the page itself.

Run = tuple[str, str | None, bool]  # A text, the href of the link around it, and whether it is code.


class Box(Struct, eq=False):
    """A block-level element. It holds the blocks from `start` up to, but not including, `end`."""

    node: LexborNode
    tag: str
    parent: "Box | None"
    start: int
    end: int = 0


class Block(Struct, eq=False):
    """A paragraph, a heading, a table cell, a listing or the like."""

    index: int
    text: str
    runs: list[Run]
    box: Box
    frames: tuple[Box, ...]  # The headings, terms, list items, quotations and cells around it, outermost first.

    @property
    def heading(self) -> Box | None:
        for frame in self.frames:
            if frame.tag in markup.HEADINGS:
                return frame
        return None


class Layout:
    """The blocks of a body, or of some parts of it, and the boxes around them. Both are in document order."""

    def __init__(self, body: LexborNode, parts: list[LexborNode] | None = None) -> None:
        self.blocks: list[Block] = []
        self.boxes = [Box(body, "body", None, 0)]
        self._spacing = Spacing(body)
        self._box = self.boxes[0]
        self._frames: tuple[Box, ...] = ()
        self._runs: list[Run] = []
        self._last_text = body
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
        new_index = list(accumulate(is_kept, initial=0))
        self.blocks = list(compress(self.blocks, is_kept))
        for block in self.blocks:
            block.index = new_index[block.index]
        for box in self.boxes:
            box.start, box.end = new_index[box.start], new_index[box.end]

    def _read(self, root: LexborNode) -> None:
        """A loop with a stack, since markup can nest deeper than Python can recurse."""
        stack: list[tuple[Iterator[LexborNode], str | None, bool, tuple[Box, ...] | None]] = []
        children: Iterator[LexborNode] = iter([root])
        href, is_code = None, False
        while True:
            for node in children:
                if (text := node.text_content) is not None:
                    if self._runs or not text.isspace():
                        self._add_text(node, text, href, is_code)
                elif (tag := node.tag or "") in markup.BLOCKS:
                    stack.append((children, href, is_code, self._frames))
                    self._open(node, tag)
                    children = iter(()) if tag == "pre" else node.iter(include_text=True)
                    break
                elif tag == "br":
                    self._runs.append((LINE_BREAK, None, False))
                elif tag not in markup.INVISIBLE and not (tag in ("a", "noscript") and _is_notice(node, tag)):
                    stack.append((children, href, is_code, None))
                    children = node.iter(include_text=True)
                    href, is_code = node.attrs.get("href") if tag == "a" else href, is_code or tag in markup.CODE
                    break
            else:
                if not stack:
                    return
                children, href, is_code, outer_frames = stack.pop()
                if outer_frames is not None:
                    self._close(outer_frames)

    def _add_text(self, node: LexborNode, text: str, href: str | None, is_code: bool) -> None:
        runs = self._runs
        if runs and not is_code and _touch(runs[-1][0], text) and self._spacing.parts(self._last_text, node):
            runs.append((" ", None, False))
        runs.append((text, href, is_code))
        self._last_text = node

    def _open(self, node: LexborNode, tag: str) -> None:
        if self._runs:
            self._end_block()
        self._box = box = Box(node, tag, self._box, len(self.blocks))
        self.boxes.append(box)
        if tag in _FRAME_TAGS:
            self._frames = (*self._frames[1 - _MAX_FRAMES :], box)
        elif tag == "pre":
            code = _listing(node)
            if text := "\n".join(_folded_code(line) for line in code.splitlines() if line.strip()):
                self.blocks.append(Block(len(self.blocks), text, [(code, None, True)], box, self._frames))

    def _close(self, outer_frames: tuple[Box, ...]) -> None:
        if self._runs:
            self._end_block()
        box = self._box
        box.end = len(self.blocks)
        self._box, self._frames = box.parent or box, outer_frames

    def _end_block(self) -> None:
        runs, self._runs = self._runs, []
        if text := folded("".join([run[0] for run in runs])):
            self.blocks.append(Block(len(self.blocks), text, runs, self._box, self._frames))


def folded(text: str) -> str:
    """With white space as a browser shows it, and a line for each LINE_BREAK."""
    text = text.replace("\n", " ").strip()
    if "  " not in text and text.isprintable():  # So it has no other white space, and no LINE_BREAK.
        return text
    text = " ".join(text.split())
    if LINE_BREAK in text:
        return "\n".join(filter(None, map(str.strip, text.split(LINE_BREAK))))
    return text


def _touch(before: str, after: str) -> bool:
    return after[:1].isalnum() and (before[-1:].isalnum() or before.endswith(_CLOSING_PUNCTUATION))


def _is_notice(node: LexborNode, tag: str) -> bool:
    if tag == "a":
        return markup.is_permalink(node)
    return markup.visible_length(node) <= _MAX_NOSCRIPT_NOTICE


def _listing(pre: LexborNode) -> str:
    """Highlighters end a line with <br>, or wrap it in a <div>, as often as they write a newline."""
    for node in reversed(pre.css("br, div, button, script, style")):
        if node.tag not in ("br", "div"):
            node.decompose(recursive=False)
        elif not node.text().endswith("\n") and not (node.tag == "div" and _is_before_newline(node)):
            node.insert_after("\n")
    return pre.text().rstrip().lstrip("\n")


def _is_before_newline(node: LexborNode) -> bool:
    return node.next is not None and (node.next.text_content or "").startswith("\n")


def _folded_code(line: str) -> str:
    return " " * (len(line) - len(line.lstrip())) + " ".join(line.split())
