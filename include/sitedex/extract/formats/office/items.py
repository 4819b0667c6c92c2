"""What a text or a slide is made of, whatever its format."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from sitedex.extract.formats.office.inline import Run, html_of, marked


class Paragraph(Struct):
    html: str
    level: int = 0  # Of a heading.
    depth: int = 0  # Of a list item, from 1.
    label: str = ""  # The number that the program shows before it, such as "2.1" or "(b)".
    is_title: bool = False
    is_aside: bool = False  # A comment or a speaker's note, as against the text itself.
    size: float = 0  # Of its smallest type, in points. 0 if that is not known.
    is_bold: bool = False  # From end to end.

    @property
    def line(self) -> str:
        return f"{marked(self.label)} {self.html}" if self.label else self.html


class TableCell(NamedTuple):
    items: list["Item"]
    width: int = 1
    height: int = 1


class Table(Struct):
    rows: list[dict[int, TableCell]]  # By their columns.


Item = Paragraph | Table


def paragraph_of(runs: list[Run]) -> Paragraph:
    looks = [look for text, look in runs if not (look.position or look.font) and any(map(str.isalnum, text))]
    size = min((look.size for look in looks), default=0)
    return Paragraph(html_of(runs), size=size, is_bold=bool(looks) and all(look.is_bold for look in looks))


def paragraphs_in(items: Iterable[Item]) -> Iterator[Paragraph]:
    for item in items:
        if isinstance(item, Paragraph):
            yield item
        else:
            yield from paragraphs_in(inner for row in item.rows for cell in row.values() for inner in cell.items)
