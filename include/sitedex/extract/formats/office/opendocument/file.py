"""Reads an OpenDocument file as a text, as slides or as sheets."""

from collections.abc import Collection, Iterator

from lxml import etree

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive, member_name
from sitedex.extract.formats.office import flow
from sitedex.extract.formats.office.grid import Cell, NumberedRow, Row
from sitedex.extract.formats.office.inline import marked
from sitedex.extract.formats.office.items import Item, Paragraph, paragraphs_in
from sitedex.extract.formats.office.opendocument.content import ROW, SHEET, SLIDE, Content, cells_of, size_of
from sitedex.extract.formats.office.opendocument.names import OFFICE, PRESENTATION, STYLE, SVG, TABLE, TEXT
from sitedex.extract.formats.office.opendocument.styles import Styles, number
from sitedex.extract.formats.office.sheets import Sheet, add_sheets
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import dublin_core
from sitedex.extract.formats.safe_xml import Element
from sitedex.reasons import Reason, Rejected

_MANIFEST, _CONTENT, _STYLES = "meta-inf/manifest.xml", "content.xml", "styles.xml"
_OWN_STYLES = (f"{OFFICE}font-face-decls", f"{OFFICE}automatic-styles")
_MARGINS = [f"{STYLE}{edge}{pages}" for edge in ("header", "footer") for pages in ("", "-left", "-first")]
_PARAGRAPH, _CELL_STYLE = f"{TEXT}p", f"{TABLE}style-name"

_Events = Iterator[tuple[str, Element]]


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    archive = Archive(download.body)
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise Rejected(Reason.ENCRYPTED)
    if "meta.xml" in archive:
        describe(document, dublin_core(safe_xml.parse(archive.read("meta.xml"))))
    file = _File(archive)
    if document.file_type == "ods":
        add_sheets(document, file.sheets(), download.url)
    elif document.file_type == "odt":
        flow.add_text(document, file.text(), download.url)
        flow.add_margins(document, file.margins(), download.url)
    else:
        for slide in file.slides():
            flow.add_slide(document, *slide, download.url)


class _File:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._unread = [name for name in archive.names if name.endswith(f"/{_CONTENT}")]
        self._shared = safe_xml.parse(archive.read(_STYLES) if _STYLES in archive else b"<none/>")
        self._styles = Styles().add(self._shared)
        self._content = Content(self._styles, self._embedded)
        self._margins = Content(Styles().add(self._shared), self._embedded)  # The body's styles may reuse their names.

    def text(self) -> list[Item]:
        return list(self._content.items([self._root()]))

    def slides(self) -> Iterator[tuple[int, str, list[Item]]]:
        """The number, the title and the rest of each."""
        for place, slide in enumerate(self._root().iter(SLIDE), 1):
            if not self._content.is_hidden(slide):
                titles = [each for each in slide if each.get(f"{PRESENTATION}class") == "title"][:1]
                title = flow.one_line(list(self._content.items(titles)))
                yield place, title, list(self._content.items(each for each in slide if each not in titles))

    def sheets(self) -> Iterator[Sheet]:
        """A sheet can be long, so its rows are streamed."""
        events = safe_xml.stream(self._archive.open(_CONTENT), [*_OWN_STYLES, SHEET, ROW])
        for event, element in events:
            if event == "end" and element.tag in _OWN_STYLES:
                self._styles.add(element)
            elif (event, element.tag) == ("start", SHEET):
                rows = _rows_of(element, events)
                if self._content.is_hidden(element):
                    for _ in rows:
                        pass
                else:
                    held: list[Item] = []
                    yield Sheet(element.get(f"{TABLE}name", ""), self._rows(rows, held), self._asides(element, held))

    def margins(self, page_styles: Collection[str] | None = None) -> list[Item]:
        pages = self._shared.iter(f"{STYLE}master-page")
        used = [page for page in pages if page_styles is None or page.get(f"{STYLE}name") in page_styles]
        margins = (margin for page in used for margin in page.iter(*_MARGINS))
        return list(self._margins.items(margin for margin in margins if margin.get(f"{STYLE}display") != "false"))

    def _root(self) -> Element:
        root = safe_xml.parse(self._archive.read(_CONTENT))
        self._styles.add(root)
        return root

    def _rows(self, elements: Iterator[Element], held: list[Item]) -> Iterator[NumberedRow]:
        """The comments and drawings that are anchored in cells go to `held`."""
        first = 1
        for element in elements:
            row: Row = {}
            for columns, source in cells_of(element):
                if (cell := self._cell(source, held)).html:
                    for column in columns:
                        row[column] = cell
            end = first + number(element.get(f"{TABLE}number-rows-repeated"))
            if row:
                yield from ((each, row) for each in range(first, end))
            first = end

    def _cell(self, element: Element, held: list[Item]) -> Cell:
        """Nearly every cell is one bare paragraph, which needs none of the work that a text does."""
        first = element[0]
        if len(element) == 1 and first.tag == _PARAGRAPH and not (len(first) or first.keys()):
            look = self._styles.get("table-cell", element.get(_CELL_STYLE)).look
            return Cell(marked((first.text or "").strip(), look), *size_of(element), look.is_bold)
        for anchored in [each for each in element if each.tag != _PARAGRAPH]:
            held += self._content.items([anchored])
            element.remove(anchored)
        items, width, height = self._content.cell(element)
        return Cell(flow.one_line(items), width, height, all(each.is_bold for each in paragraphs_in(items)))

    def _asides(self, sheet: Element, held: list[Item]) -> Iterator[Item]:
        yield from held
        yield from self._content.items(sheet)
        yield from self.margins([self._styles.get("table", sheet.get(f"{TABLE}style-name")).page_style])

    def _embedded(self, reference: str) -> Iterator[Item]:
        """A chart or a sheet is a file in a folder of its own. One that nothing shown refers to is not read."""
        folder = member_name(reference) + "/"
        names = [name for name in self._unread if name.startswith(folder)]
        self._unread = [name for name in self._unread if name not in names]
        for name in names:
            root = safe_xml.parse(self._archive.read(name))
            etree.strip_elements(root, f"{SVG}desc")  # A chart names its cells there, also those of a hidden sheet.
            formulas = root.iterfind(".//{http://www.w3.org/1998/Math/MathML}annotation")
            yield from (Paragraph(marked(formula.text or "")) for formula in formulas)
            yield from flow.without_headings(list(Content(Styles().add(root), lambda _: ()).items([root])))


def _rows_of(sheet: Element, events: _Events) -> Iterator[Element]:
    """Takes the events up to the sheet's end. Each of its own rows is gone once the next one is asked for."""
    for event, element in events:
        if element is sheet:
            return
        if (event, element.tag) == ("end", ROW) and next(element.iterancestors(SHEET)) is sheet:
            yield element
            safe_xml.discard(element)
