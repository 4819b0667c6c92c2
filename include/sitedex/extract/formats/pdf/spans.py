"""The text of one PDF page, as stretches that keep to one baseline and have no wide gap."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sitedex.extract.formats.layout.page import MIN_SIZE, Piece, Type
from sitedex.extract.formats.layout.spans import CELL_GAP, type_of
from sitedex.extract.formats.ligatures import expand_ligatures
from sitedex.extract.formats.pdf.accents import accent_edits
from sitedex.extract.formats.pdf.glyphs import LINE_END_HYPHEN, Glyphs
from sitedex.extract.formats.pdf.spaces import space_edits
from sitedex.extract.formats.pdf.view import View

_SHIFT = 0.4  # In points. Any less is rounding.
_MONOSPACE, _SAME = 0.6, 0.03  # In ems too.
_MAX_GUESSED_SPACES = 0.6
_SAMPLES = 5
_MIN_CELL_GAP, _MAX_JUSTIFIED_GAP = 0.36, 2.5  # In ems.
_CLAUSE_END = re.compile(r"\D[.,:;?!]")
_BROKEN_LINE = re.compile(rf"{LINE_END_HYPHEN}(?<=\w.)")
_NO_CHARACTER = re.compile(f"[\0\x02\x03{LINE_END_HYPHEN}\ufdd0-\ufdef]")  # Such as for a glyph that has no name.
_CONTROL = re.compile("[\0-\x1f]")
_ODD = re.compile("[\0-\x1f\ud800-\udfff\ufdd0-\ufdef\ufffe]")

_type_of = lru_cache(1000)(type_of)


def spans_of(glyphs: Glyphs, view: View, *, is_from_groff: bool) -> Iterator[Piece]:
    if not glyphs.text.strip(" \r\n\xa0"):
        return iter(())
    return _Words(glyphs, view, (space_edits(glyphs) if is_from_groff else {}) | accent_edits(glyphs)).spans()


def _places(
    glyphs: Glyphs, view: View, shows: NDArray[np.bool_], is_small_letter: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
    """Positions in the text, with their x and y. To save time, it leaves out letters between others on one baseline."""
    is_small_letter &= shows
    is_asked = shows.copy()
    is_asked[1:-1] &= ~(is_small_letter[:-2] & is_small_letter[1:-1] & is_small_letter[2:])
    indices = np.flatnonzero(is_asked)
    x, y = np.zeros((2, len(shows)))
    x[indices], y[indices] = view.place(*glyphs.origins(indices.tolist()).T)
    steps = np.flatnonzero((np.abs(np.diff(y[indices])) > _SHIFT) & shows[indices[:-1] + 1] & (np.diff(indices) > 1))
    if between := [at for step in steps for at in range(indices[step] + 1, indices[step + 1])]:
        x[between], y[between] = view.place(*glyphs.origins(between).T)
        is_asked[between] = True
        indices = np.flatnonzero(is_asked)
    return indices, x[indices], y[indices]


class _Words:
    """A word ends at a space, and where the baseline changes. Each list has an item for each word."""

    def __init__(self, glyphs: Glyphs, view: View, edits: dict[int, str]) -> None:
        self._glyphs, self._view = glyphs, view
        self._edits, self._edited = edits, sorted(edits)
        codes = np.frombuffer(glyphs.text.replace("\r\n", "\n\n").encode("utf-32-le", "surrogatepass"), "<u4")
        is_newline = codes == ord("\n")
        is_space = is_newline | (codes == ord(" ")) | (codes == 0xA0)
        shows = ~is_space
        gone = [index for index, text in self._edits.items() if not text]
        shows[gone] = is_space[gone] = is_newline[gone] = False
        indices, x, y = _places(glyphs, view, shows, is_small_letter=(codes >= ord("a")) & (codes <= ord("z")))
        # These tell what stands between a glyph and the next.
        is_spaced = np.diff(np.cumsum(is_space)[indices]) > 0
        ends_line = (np.diff(np.cumsum(is_newline)[indices]) > 0) | (codes[indices[:-1]] == ord(LINE_END_HYPHEN))
        is_shifted = np.abs(np.diff(y)) > _SHIFT

        edges = np.flatnonzero(is_spaced | ends_line | is_shifted)
        firsts, lasts = np.append(0, edges + 1), np.append(edges, len(indices) - 1)
        boxes = glyphs.boxes(indices[lasts].tolist())
        rights = np.maximum(view.place(*boxes[:, :2].T)[0], view.place(*boxes[:, 2:].T)[0])
        self._starts: list[int] = indices[firsts].tolist()
        self._ends: list[int] = (indices[lasts] + 1).tolist()
        self._lefts: list[float] = x[firsts].tolist()
        self._rights: list[float] = rights.tolist()
        self._baselines: list[float] = y[firsts].tolist()
        self._gaps: list[float] = (x[firsts[1:]] - rights[:-1]).tolist()  # After it.
        self._is_shifted: list[bool] = is_shifted[edges].tolist()  # The next word is.
        self._has_space: list[bool] = [False, *(is_spaced & ~ends_line)[edges].tolist()]  # Before it.
        self._line_starts: list[int] = [0, *(np.flatnonzero(ends_line[edges]) + 1).tolist()]
        spaces = (indices[edges] + 1)[(is_spaced & ~ends_line)[edges]]
        guessed = list(map(glyphs.is_generated, spaces[:: len(spaces) // 12 + 1].tolist()))
        self._writes_spaces = sum(guessed) < _MAX_GUESSED_SPACES * len(guessed)

    def spans(self) -> Iterator[Piece]:
        for start, end in pairwise([*self._line_starts, len(self._starts)]):
            yield from self._line(start, end)

    def _line(self, start: int, end: int) -> Iterator[Piece]:
        """For the words that PDFium takes for one line."""
        index = self._starts[(start + end) // 2]
        size, is_upright = self._size(index)
        cuts, cells = [], []
        if is_upright:
            wide = CELL_GAP * size
            narrow = _MIN_CELL_GAP * size if self._writes_spaces else wide
            gaps, is_shifted = self._gaps, self._is_shifted
            for word in [word for word in range(start, end - 1) if is_shifted[word] or gaps[word] > narrow]:
                if is_shifted[word] or (gaps[word] > wide and not self._is_stretched(word, start, end, size)):
                    cuts.append(word + 1)
                elif self._writes_spaces and not self._ends_sentence(word, start) and self._leads_to_a_cell(word, size):
                    cuts.append(word + 1)
                    cells.append(word + 1)
        for first, last in pairwise([start, *cuts, end]):
            if text := self._text(self._starts[first], self._ends[last - 1]):
                lefts = tuple(self._lefts[first:last])
                left, right = min(lefts), max(self._rights[first:last])
                type = self._type(first, last, None if cuts else size)
                space = "\t" if first in cells else " " * self._has_space[first]
                yield Piece(space + text, left, right, self._baselines[first], type, lefts)

    def _leads_to_a_cell(self, word: int, size: float) -> bool:
        """Where a file writes its spaces, a gap without one parts two cells, although it is narrow.

        PDFium drops a space that is drawn by itself, so a gap that is as wide as a space is taken for one.
        """
        if not self._glyphs.is_generated(self._ends[word]):
            return False
        others = (other for other in (word - 1, word + 1) if 0 <= other < len(self._gaps))
        spaces = [self._gaps[other] for other in others if not self._glyphs.is_generated(self._ends[other])]
        spaces.append(_MONOSPACE * self._size(self._starts[word])[0])
        return all(abs(self._gaps[word] - space) > _SAME * size for space in spaces)

    def _is_stretched(self, word: int, start: int, end: int, size: float) -> bool:
        """Whether the gap after this word is a space of a justified line, which is as wide as those around it."""
        gap, text = self._gaps[word], self._glyphs.text
        others = self._gaps[max(start, word - 1) : word] + self._gaps[word + 1 : min(end - 1, word + 2)]
        if gap > _MAX_JUSTIFIED_GAP * size or not others:
            return False
        if self._ends_sentence(word, start):  # TeX and troff widen these more.
            return gap < max(3.2 * max(others), size)
        return text[self._starts[word + 1]].islower() and any(abs(gap - other) < _SAME * size for other in others)

    def _ends_sentence(self, word: int, start: int) -> bool:
        """Or a clause."""
        return word > start and bool(_CLAUSE_END.match(self._glyphs.text, self._ends[word] - 2))

    def _size(self, index: int) -> tuple[float, bool]:
        """Of a glyph, and whether it stands upright."""
        across, down = self._view.turn(*self._glyphs.up(index))
        is_upright = -down > abs(across)
        return max(round(-down if is_upright else max(abs(across), abs(down)), 1), MIN_SIZE), is_upright

    def _type(self, first: int, last: int, size: float | None) -> Type:
        """That of the middle word. It is bold or monospaced only if it is so from end to end."""
        middle = self._starts[(first + last) // 2]
        type = _type_of(self._glyphs.font_name(middle), size or self._size(middle)[0])
        if not (type.is_bold or type.is_monospaced):
            return type
        words = sorted({first + (last - 1 - first) * step // _SAMPLES for step in range(_SAMPLES + 1)})
        places = [(self._starts[word] + self._ends[word] - 1) // 2 for word in words]
        types = [_type_of(self._glyphs.font_name(index), type.size) for index in places]
        prose = {index: each for index, each in zip(places, types, strict=True) if not each.is_monospaced}
        if not prose:
            return Type(type.size, all(each.is_bold for each in types), is_monospaced=True)
        size = max(self._size(index)[0] for index in prose) if type.is_monospaced else type.size
        return Type(size, all(each.is_bold for each in prose.values()))

    def _text(self, start: int, end: int) -> str:
        text = self._glyphs.text[start:end]
        for index in reversed(self._edited[bisect_left(self._edited, start) : bisect_left(self._edited, end)]):
            text = text[: index - start] + self._edits[index] + text[index - start + 1 :]
        if _ODD.search(text):
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # Joins the pairs of surrogates.
            text = expand_ligatures(_NO_CHARACTER.sub("", _BROKEN_LINE.sub("-", text)))
            return _CONTROL.sub(" ", text).strip()
        return expand_ligatures(text).strip()
