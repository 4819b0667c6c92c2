"""Puts the stretches of text that a file draws together as pieces, and marks what is raised or lowered in them."""

import re
from collections.abc import Iterable, Iterator

from sitedex.extract.formats.footnote_marks import is_ending, is_footnote_mark, part_footnote_marks
from sitedex.extract.formats.layout.page import BACK_ON_THE_LINE, BULLETS, LOWERED, RAISED, Piece, Type

# In ems.
CELL_GAP = 0.8  # A gap from this width may part the cells of a table.
_WORD_GAP = 0.15
_MIN_RISE, _MIN_DROP, _MAX_SHIFT = 0.15, 0.08, 0.7  # Any more is another line.
_MAX_OVERLAP = 1.0  # As of a power above an index.
_MAX_BULLET_GAP = 4

_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|(?:cm|sf|ec)(?:ss)?(?:bx|b\d|sx)", re.IGNORECASE)
_MONOSPACED = re.compile(r"mono(?!type)|monl|courier|consol|menlo|monaco|typewriter|code|tt\d+$|xtt$|cursor", re.I)
_NOT_MONOSPACED = re.compile(r"unicode|^tt\d", re.IGNORECASE)
_LEFTWARD = re.compile(r"\W*[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]")
_WORD = re.compile(r"[^\W\d_]{3}")
_LAST_WORD = re.compile(r"\S{0,30}\Z")


def type_of(font_name: str, size: float) -> Type:
    """The name tells more than a font's flags, which programs set carelessly."""
    name = font_name.rpartition("+")[2]
    is_monospaced = bool(_MONOSPACED.search(name)) and not _NOT_MONOSPACED.search(name)
    return Type(size, bool(_BOLD.search(name)), is_monospaced)


def pieces_of(spans: Iterable[Piece]) -> list[Piece]:
    """A span has one baseline. Its text begins with a space if the file has one there, or a tab before a cell."""
    return list(map(_joined, _groups(spans)))


def _groups(spans: Iterable[Piece]) -> Iterator[list[Piece]]:
    group: list[Piece] = []
    base: Piece | None = None
    is_spaced = False
    for span in spans:
        if is_spaced and not span.text[:1].isspace():
            span.text = f" {span.text}"
        is_spaced = span.text[-1:].isspace()
        if not span.text.strip():
            continue
        if base and _goes_on(group, base, span):
            group.append(span)
            base = span if span.type.size > base.type.size else base
        else:
            if group:
                yield group
            group, base = [span], span
    if group:
        yield group


def _goes_on(group: list[Piece], base: Piece, span: Piece) -> bool:
    em = max(base.type.size, span.type.size)
    shift = _MAX_SHIFT / 2 if span.type.has_size_of(base.type) else _MAX_SHIFT
    if abs(span.baseline - base.baseline) > shift * em:
        return False
    is_bullet = len(group) == 1 and base.text.strip() in BULLETS
    widest = _MAX_BULLET_GAP if is_bullet else 0 if span.text.startswith("\t") else CELL_GAP
    return -_MAX_OVERLAP * em < _gap(group[-1], span) < widest * em


def _gap(before: Piece, span: Piece) -> float:
    """Hebrew and Arabic go on to the left."""
    return (
        before.left - span.right if _LEFTWARD.match(span.text) and span.left < before.left else span.left - before.right
    )


def _joined(spans: list[Piece]) -> Piece:
    first = spans[0]
    if len(spans) == 1:
        first.text = part_footnote_marks(first.text.strip())
        return first
    largest = max(span.type.size for span in spans)
    base = max(spans, key=lambda span: (span.type.size > 0.85 * largest, len(span.text)))
    text, before = "", first
    word_lefts: list[float] = []
    for span, following in zip(spans, [*spans[1:], None], strict=True):
        words, mark = span.text.strip(), _mark(span, base)
        is_apart = span.text[0].isspace() or _gap(before, span) > (1 + bool(mark)) * _WORD_GAP * base.type.size
        if mark == RAISED:
            beside = "" if is_apart else _LAST_WORD.findall(text[-30:])[0]
            if (
                not beside[-1:].isalnum()
                and following
                and (_WORD.match(following.text) or (not text and following.text[0] == " "))
            ):  # A footnote begins with its mark.
                mark, following.text = "", f" {following.text.lstrip()}"
            elif beside and is_ending(words, beside):
                mark = ""
            elif beside and is_footnote_mark(words, beside):
                mark, is_apart = "", True
        word_lefts += span.word_lefts if is_apart or not text else span.word_lefts[1:]
        text += " " * (is_apart and bool(text)) + (f"{mark}{words}{BACK_ON_THE_LINE}" if mark else words)
        before = span
    # A listing has no way to mark a power.
    is_code = BACK_ON_THE_LINE not in text and all(span.type.is_monospaced for span in spans if len(span.text) > 2)
    type = Type(base.type.size, base.type.is_bold, base.type.is_monospaced and is_code)
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    return Piece(part_footnote_marks(text), left, right, base.baseline, type, word_lefts)


def _mark(span: Piece, base: Piece) -> str:
    """Text at full size that leaves the line, like the E of the TeX logo, is no power or index."""
    if span.type.size > 0.92 * base.type.size:
        return ""
    rise = (base.baseline - span.baseline) / base.type.size
    return RAISED if rise > _MIN_RISE else LOWERED if rise < -_MIN_DROP else ""
