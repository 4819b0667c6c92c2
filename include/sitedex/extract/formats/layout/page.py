"""What stands on a page. Lengths are in points, from the top left corner of the page as it is read."""

import re
from collections.abc import Sequence

from msgspec import Struct

# Noncharacters, which no real text holds, stand for what is not a letter.
RAISED, LOWERED, BACK_ON_THE_LINE = "\ufdd4", "\ufdd5", "\ufdd6"
LINE_BREAK = "\ufdd7"  # One that the author made. A line feed is one that the page's width made.
MARKS = re.compile(f"[{RAISED}{LOWERED}{BACK_ON_THE_LINE}]")
NONCHARACTERS = re.compile("[\ufdd0-\ufdef]")

MIN_SIZE = 0.5  # Of type. A file may give none.

BULLETS = "•◦▪▫■□●○‣⁃∙·♦◆➢➤►\uf0b7\uf0a7\uf0d8\uf076"  # The private codes are those of Symbol and Wingdings.
ITEM_NUMBER = r"\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]|\[\d{1,3}\]"
SECTION_NUMBER = r"(?:\d{1,3}|[A-Z](?=\.))(?:\.\d{1,3})*\.?"
CAPTION = re.compile(r"(?:tab(?:le|elle|leau|la)?|fig(?:ure|ura)?|abb(?:ildung)?|example)\.?\s[A-Z]?[\d.]+", re.I)
LEADERS = re.compile(r"\.(?: ?\.){4,}")  # The dots in a table of contents.


class Type(Struct, frozen=True, gc=False):
    size: float
    is_bold: bool = False
    is_monospaced: bool = False

    def has_size_of(self, other: "Type") -> bool:
        return 0.93 * other.size <= self.size <= other.size / 0.93


class Piece(Struct, eq=False, gc=False):
    """Text on one baseline, without a wide gap: a line of a paragraph, or of a table's cell."""

    text: str
    left: float
    right: float
    baseline: float
    type: Type
    word_lefts: Sequence[float] = ()  # Where each word begins, if that is known.

    def is_beside(self, other: "Piece") -> bool:
        return abs(self.baseline - other.baseline) < 0.5 * max(self.type.size, other.type.size)

    def overlaps(self, other: "Piece") -> bool:
        """Whether one would lie over the other, if both were on one line."""
        return self.left < other.right and other.left < self.right


class Heading(Struct, eq=False):
    text: str
    level: int
    type: Type | None = None  # A bookmark whose title is not printed has none.


class Table(Struct, eq=False):
    rows: list[list[str]]
    has_header: bool
    is_header_bold: bool
    columns: list[tuple[float, float]]  # Their left and right edges.


class Paragraph(Struct, eq=False):
    text: str
    type: Type
    is_code: bool = False
    is_item: bool = False  # Of a list with bullets.
    is_spread: bool = False  # A line of it has a wide gap.
    ends_full: bool = False  # Its last line reaches the margin, so it may go on in another column or page.


Block = Heading | Table | Paragraph


class Page(Struct, eq=False):
    number: int
    height: float
    pieces: list[Piece]  # In the order in which they are drawn, which programs keep close to that of reading.
    notes: list[str] = []  # Comments, and the values of form fields.
    is_scan: bool = False


class Bookmark(Struct, frozen=True):
    title: str
    level: int  # From 1.
    page: int | None
    top: float | None = None  # Of the view that it opens.


def unmarked(text: str) -> str:
    """As one line of plain text."""
    return " ".join(MARKS.sub("", text).replace(LINE_BREAK, " ").split())


def lines_of(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Groups pieces that follow each other on one baseline."""
    lines: list[list[Piece]] = []
    for piece in pieces:
        if lines and piece.is_beside(lines[-1][-1]):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines
