"""Joins lines to paragraphs, list items and listings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from sitedex.extract.formats.layout.page import (
    BULLETS,
    ITEM_NUMBER,
    LEADERS,
    LINE_BREAK,
    SECTION_NUMBER,
    Page,
    Paragraph,
    Piece,
    Type,
    lines_of,
)

# In ems.
_USUAL_STEP, _MAX_USUAL_STEP = 1.2, 2.5  # From baseline to baseline.
_INDENT = 0.7
_WIDE_GAP = 2
_CHARACTER_WIDTH = 0.55

_DISPLAY_SIZE = 16  # In points.
_MAX_INDENT = 80  # In characters.
_BULLET = re.compile(f"[{BULLETS}] *(?=\\S)")
_ITEM = re.compile(rf"(?:{ITEM_NUMBER}|(?=\S+\.){SECTION_NUMBER}|[-–*]) ")
_NUMBER = re.compile(rf"{ITEM_NUMBER}|{SECTION_NUMBER}")
SENTENCE_END = re.compile(r"[.!?:。！？：][\"'”’)\]]*(?: \d{1,3})?$")


def line_step(pages: list[Page], body: Type) -> float:
    """The usual distance between the lines of a paragraph, in ems."""
    steps = Counter(
        round((below.baseline - above.baseline) / body.size, 1)
        for page in pages
        for above, below in pairwise(page.pieces)
        if below.text[0].islower() and len(above.text) > 30 and above.type == body
    )
    return next((step for step, _ in steps.most_common() if 0.9 <= step <= _MAX_USUAL_STEP), _USUAL_STEP)


class Paragraphs:
    """Those of one page."""

    def __init__(self, page: Page, step: float) -> None:
        self._step = step
        self._rights: dict[int, float] = {}  # For each place where lines begin, how far the longest of them reaches.
        for piece in page.pieces:
            if not piece.type.is_monospaced and piece.right > self._rights.get(place := round(piece.left / 20), 0):
                self._rights[place] = piece.right

    def of(self, pieces: list[Piece]) -> Iterator[Paragraph]:
        runs: list[list[list[Piece]]] = []
        wholes: list[list[Piece]] = []
        for line in lines_of(pieces):
            whole = _whole(line)
            if not (wholes and self._is_close(wholes[-1], whole)):
                runs.append([])
                wholes.append([])
            runs[-1].append(line)
            wholes[-1].append(whole)
        for run, lines in zip(runs, wholes, strict=True):
            yield from self._in_run(run, lines)

    def _is_close(self, run: list[Piece], line: Piece) -> bool:
        above, em = run[-1], line.type.size
        step = (line.baseline - above.baseline) / em
        if above.type.is_monospaced and line.type.is_monospaced:
            return 0 < step < 2.2 * self._step
        if not (0 < step < _MAX_USUAL_STEP and 0.78 < em / above.type.size < 1.28 and above.overlaps(line)):
            return False
        has_code = above.type.is_monospaced or line.type.is_monospaced  # It is often a little smaller.
        if (has_code or line.type.has_size_of(above.type)) and step < max(self._step * 1.18, 1.4):
            return True
        # A passage may have a spacing of its own.
        if has_code or len(above.text) < 30 or _BULLET.match(line.text):
            return False
        is_in_step = len(run) > 1 and abs((above.baseline - run[-2].baseline) / em - step) < 0.05
        is_aligned = line.left < above.left + 3 * em and above.type.is_bold == line.type.is_bold
        runs_on = line.text[0].islower() or (len(above.text) > 60 and step < 1.35 * self._step)
        return is_in_step or (is_aligned and runs_on and not SENTENCE_END.search(above.text[-8:]))

    def _in_run(self, run: list[list[Piece]], lines: list[Piece]) -> Iterator[Paragraph]:
        """Lines that no white space parts: the pieces of each, and each as a whole."""
        margin = max(line.right for line in lines)
        if len(lines) < 4 or margin - lines[0].left < 15 * lines[0].type.size:  # Too few to show the margin.
            place = round(lines[0].left / 20)
            margin = max(margin, *(self._rights.get(place + shift, 0) for shift in (-1, 0, 1)))
        start, text = 0, lines[0].text
        for index in range(1, len(lines) + 1):
            is_last = index == len(lines)
            separator = None if is_last else _separator(lines[start], lines[index - 1], lines[index], margin)
            if separator:
                text += separator + lines[index].text
                continue
            yield _paragraph(text, run[start:index], lines[start:index], margin)
            start, text = index, "" if is_last else lines[index].text


def _whole(line: list[Piece]) -> Piece:
    if len(line) == 1:
        return line[0]
    main = max(line, key=lambda piece: len(piece.text))
    type = Type(main.type.size, main.type.is_bold, all(piece.type.is_monospaced for piece in line))
    text = " ".join(piece.text for piece in line)
    return Piece(text, min(piece.left for piece in line), max(piece.right for piece in line), main.baseline, type)


def _separator(first: Piece, above: Piece, line: Piece, margin: float) -> str | None:
    """What stands between two lines of one paragraph. None if the second begins another."""
    em = line.type.size
    if first.type.is_monospaced and line.type.is_monospaced:
        return LINE_BREAK
    is_page_number = line.text.isdigit() and above.text[-2:-1].islower()
    if line.text[0] in BULLETS or is_page_number:
        return None
    if above.text.endswith(("-", "\xad")) and line.text[0].isalnum() and not first.type.is_monospaced:
        return "\n"
    next_word = len(line.text.partition(" ")[0]) if line.text[0] < "\u2e80" else 2  # CJK can break anywhere.
    is_full = above.right + (next_word + 3) * _CHARACTER_WIDTH * em > margin
    has_ended = bool(SENTENCE_END.search(above.text[-8:]))
    is_shifted = abs(line.left - above.left) > _INDENT * em
    if above.type.is_monospaced != line.type.is_monospaced and (not is_full or first.type.is_monospaced):
        return None
    if _ITEM.match(line.text) and (has_ended or not is_full or (is_shifted and line.left < above.left)):
        return None
    if LEADERS.search(above.text):
        return LINE_BREAK
    if not has_ended and line.text[0].islower() and (is_full or len(above.text) > 30):
        return "\n"
    if is_full:
        begins_anew = (is_shifted and above is not first) or (line.type.is_bold and not above.type.is_bold)
        return None if has_ended and begins_anew else "\n"
    if _is_wrapped_title(above, line, margin):
        return "\n"
    return None if has_ended or is_shifted or above.type.is_bold != line.type.is_bold else LINE_BREAK


def _is_wrapped_title(above: Piece, line: Piece, margin: float) -> bool:
    """A title is broken where it reads well, long before the margin."""
    if above.type != line.type or not (line.type.is_bold or line.type.size >= _DISPLAY_SIZE):
        return False
    is_centred = abs(above.left + above.right - line.left - line.right) < line.type.size
    return is_centred or line.type.size >= _DISPLAY_SIZE or above.right - above.left > 0.6 * (margin - above.left)


def _paragraph(text: str, run: list[list[Piece]], lines: list[Piece], margin: float) -> Paragraph:
    first, last = lines[0], lines[-1]
    if all(line.type.is_monospaced for line in lines) and not _BULLET.match(text):
        return Paragraph(_listing(run), first.type, is_code=True)
    main = max(lines, key=lambda line: len(line.text)).type
    bullet = _BULLET.match(text)
    is_spread = any(
        right.left - left.right > _WIDE_GAP * main.size and not _NUMBER.fullmatch(left.text)
        for line in run
        for left, right in pairwise(line)
    )
    return Paragraph(
        text[bullet.end() :] if bullet else text,
        Type(main.size, all(line.type.is_bold for line in lines)),
        is_item=bool(bullet),
        is_spread=is_spread,
        ends_full=len(last.text) > 25 and last.right + 3 * main.size > margin,
    )


def _listing(run: list[list[Piece]]) -> str:
    """With the spaces and the empty lines that the page shows."""
    longest = max((piece for line in run for piece in line), key=lambda piece: len(piece.text))
    width = max((longest.right - longest.left) / len(longest.text), 0.4 * longest.type.size)
    left = min(line[0].left for line in run)
    texts = []
    for above, line in pairwise([run[0], *run]):
        text = "\n" if line[0].baseline - above[0].baseline > 1.9 * longest.type.size else ""
        written = ""
        for piece in line:
            spaces = min(round((piece.left - left) / width) - len(written), _MAX_INDENT)
            written += " " * max(spaces, bool(written)) + piece.text
        texts.append(text + written)
    return "\n".join(texts)
