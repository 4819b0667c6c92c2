"""From pages of placed text to a document's sections, headings and title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from sitedex.document import Document
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.hyphenation import Spelling
from sitedex.extract.formats.layout.flow import join_columns, join_pages
from sitedex.extract.formats.layout.furniture import remove_furniture
from sitedex.extract.formats.layout.headings import find_headings, title_of
from sitedex.extract.formats.layout.markup import html_of
from sitedex.extract.formats.layout.outline import with_headings
from sitedex.extract.formats.layout.page import (
    LINE_BREAK,
    Block,
    Bookmark,
    Heading,
    Page,
    Paragraph,
    Piece,
    Table,
    Type,
)
from sitedex.extract.formats.layout.paragraphs import Paragraphs, line_step
from sitedex.extract.formats.layout.tables.finding import with_tables

_FILE_NAME = re.compile(r".+\.(?:docx?|dvi|html?|indd|od[tps]|pdf|pptx?|ps|qxd|rtf|tex|xlsx?)", re.IGNORECASE)
_TYPEWRITTEN = 0.9  # From this share of monospaced text, that type is no sign of code.


def lay_out(document: Document, pages: list[Page], bookmarks: list[Bookmark]) -> None:
    """A section ends at a heading or with its page, and has that page as its anchor."""
    body = _body_type(pages)
    document.margins = remove_furniture(pages, body)
    spelling = Spelling("\n".join(piece.text for page in pages for piece in page.pieces))
    outline = defaultdict(list)
    for bookmark in bookmarks:
        outline[bookmark.page].append(bookmark)
    step = line_step(pages, body)
    contents = [join_columns(list(_blocks(page, outline[page.number], step)), body) for page in pages]
    if not document.title or _FILE_NAME.fullmatch(document.title):
        document.title = next((title_of(blocks, body) for blocks in contents if blocks), "") or document.title
    find_headings(contents, body)
    for first, second in pairwise(contents):
        join_pages(first, second, body)
    html = []
    for page, blocks in zip(pages, contents, strict=True):
        _mend_words(blocks, spelling)
        notes = [Paragraph(LINE_BREAK.join(note.splitlines()), body) for note in page.notes]
        html += [f'<div id="page={page.number}">', *html_of([*blocks, *notes]), "</div>"]
    prose = Prose("".join(html), is_paged=True)
    document.sections = prose.sections
    if not any(page.pieces or page.notes for page in pages):  # Bookmarks alone are no text, but OCR may add some.
        document.sections = [replace(section, text="", markdown="") for section in prose.sections]
    document.headings = prose.headings + [each.title for each in bookmarks if each.page is None]


def _body_type(pages: list[Page]) -> Type:
    """That of most of the text, without the listings."""
    lengths: Counter[Type] = Counter()
    for page in pages:
        for piece in page.pieces:
            lengths[piece.type] += len(piece.text)
    if sum(length for type, length in lengths.items() if type.is_monospaced) > _TYPEWRITTEN * lengths.total():
        for page in pages:
            for piece in page.pieces:
                piece.type = replace(piece.type, is_monospaced=False)
        return _body_type(pages)
    return next((type for type, _ in lengths.most_common() if not type.is_monospaced), Type(10))


def _blocks(page: Page, bookmarks: list[Bookmark], step: float) -> Iterator[Block]:
    paragraphs = Paragraphs(page, step)
    for part in _stretches(with_headings(page, bookmarks)):
        for each in _stretches(with_tables(part)) if isinstance(part, list) else [part]:
            yield from paragraphs.of(each) if isinstance(each, list) else [each]


def _stretches(items: Sequence[Piece | Heading | Table]) -> Iterator[list[Piece] | Heading | Table]:
    """With the pieces that follow each other in one list."""
    pieces: list[Piece] = []
    for item in items:
        if isinstance(item, Piece):
            pieces.append(item)
        else:
            yield from (pieces, item)
            pieces = []
    yield pieces


def _mend_words(blocks: list[Block], spelling: Spelling) -> None:
    for block in blocks:
        if isinstance(block, Table):
            block.rows = [list(map(spelling.mended, row)) for row in block.rows]
        elif isinstance(block, Heading) or not block.is_code:
            block.text = spelling.mended(block.text)
