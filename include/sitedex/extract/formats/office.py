"""Word, PowerPoint and Excel, in both their binary and their XML formats, through office-oxide."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, cast

import office_oxide

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import SIGNATURE, Archive
from sitedex.extract.formats.footnote_marks import SUPERSCRIPT, part_footnote_marks
from sitedex.extract.formats.hidden import xls, xlsx
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import package_properties
from sitedex.extract.formats.properties.ole import ole_properties
from sitedex.reasons import Reason, Rejected

_WITHOUT_HIDDEN_SHEETS = {"xls": xls.without_hidden_sheets, "xlsx": xlsx.without_hidden_sheets}


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    is_spreadsheet = document.file_type in _WITHOUT_HIDDEN_SHEETS
    body = _WITHOUT_HIDDEN_SHEETS[document.file_type](download.body) if is_spreadsheet else download.body
    # The library's own properties ignore the code page, and give a sheet's name as the title.
    package = Archive(body) if body.startswith(SIGNATURE) else None
    describe(document, package_properties(package) if package else ole_properties(body))
    try:
        with office_oxide.Document.from_bytes(body, cast(Any, document.file_type)) as parsed:
            if is_spreadsheet:
                document.content = parsed.plain_text()  # As a tree, each cell would be several dictionaries.
            else:
                shown = [section for section in parsed.to_ir()["sections"] if not section.get("hidden")]
                document.content = _sections_text(shown, document)
    except office_oxide.OfficeOxideError as error:
        if "encrypted" in str(error):  # There is no exception type for it.
            raise Rejected(Reason.ENCRYPTED) from None
        raise
    if package and (boxes := dict(_sheet_text_boxes(package))):
        document.content = "\n".join(boxes.get(line, line) for line in document.content.split("\n"))


def _sheet_text_boxes(package: Archive) -> Iterator[tuple[str, str]]:
    """Each box's text as the library gives it, with the spaces between runs lost, and its correct text."""
    for name in package.names:
        if name.startswith("xl/drawings/") and name.endswith(".xml"):
            for box in safe_xml.parse(package.read(name)).iter("{*}txBody"):
                paragraphs = [[run.text or "" for run in each.iter("{*}t")] for each in box.iter("{*}p")]
                yield "".join(run.strip() for runs in paragraphs for run in runs), "\n".join(map("".join, paragraphs))


def _sections_text(sections: list[dict[str, Any]], document: Document) -> str:
    """Headers and footers come last, and once, though every section repeats them."""
    margins = [section.pop(key) for section in sections for key in list(section) if key.endswith(("header", "footer"))]
    return "\n".join([*_lines(sections, document), *dict.fromkeys(_lines(margins, document))])


def _lines(node: Any, document: Document) -> Iterator[str]:
    """A line for each paragraph or table row, wherever it is. Headings and links are added to the document."""
    if isinstance(node, list):
        for child in node:
            yield from _lines(child, document)
    elif isinstance(node, dict):
        if node.get("type") in ("paragraph", "heading"):
            line = _paragraph(node, document)
        elif node.get("type") == "code_block":
            line = node["content"]
        elif "cells" in node:
            line = "\t".join(_lines(node["cells"], document))
        else:
            line = node.get("alt_text") or ""
            yield from _lines(list(node.values()), document)
        if line:
            yield line


def _paragraph(paragraph: dict[str, Any], document: Document) -> str:
    parts: list[str] = []
    for target, group in groupby(paragraph.get("content", []), key=lambda run: run.get("hyperlink")):
        parts.append("".join(_run_texts(group)))
        if isinstance(target, str):
            document.links.append(Link(target, part_footnote_marks(parts[-1])))
    text = part_footnote_marks("".join(parts)).strip()
    if paragraph["type"] == "heading":
        document.headings.append(text)
    return text


def _run_texts(runs: Iterable[dict[str, Any]]) -> Iterator[str]:
    for alignment, group in groupby(runs, key=lambda run: run.get("vertical_align")):
        if alignment == "superscript":
            yield SUPERSCRIPT
        yield from ("\n" if run["type"] == "line_break" else run.get("text", "") for run in group)
