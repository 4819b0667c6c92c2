"""Rewrites what office-oxide would misread in a docx file: numbers, titles, formulas, signs and short rows."""

import re
from itertools import islice

from lxml import etree

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.office.docx_labels import Labels, value_of
from sitedex.extract.formats.office.flow import LABEL_END
from sitedex.extract.formats.office.formulas import linear_form
from sitedex.extract.formats.office.inline import position_of
from sitedex.extract.formats.office.relationships import related
from sitedex.extract.formats.office.symbols import shown, symbol_font
from sitedex.extract.formats.safe_xml import Element

_OTHER_TEXTS = ("footnotes", "endnotes", "comments", "header", "footer")
_MAX_COLUMNS = 63  # In a table of Word's.
_PLACE = re.compile("(?:F0|00)?([2-7A-F][0-9A-F])", re.IGNORECASE)


def mended(body: bytes) -> bytes:
    package = Archive(body)
    for main in related(package, "", "officeDocument"):
        names = [main, *(name for kind in _OTHER_TEXTS for name in related(package, main, kind))]
        roots = {name: safe_xml.parse(package.read(name)) for name in names}
        root = roots[main]
        word = root.tag.removesuffix("document")  # The strict format has another namespace.
        _write_labels(root, word, Labels(_part(package, main, "styles"), _part(package, main, "numbering")))
        for each in roots.values():
            _write_formulas(each, word)
            _write_symbols(each, word)
            _write_positions(each, word)
            _fill_short_rows(each, word)
        return package.rewritten({name: etree.tostring(each, encoding="utf-8") for name, each in roots.items()})
    return body


def _part(package: Archive, main: str, kind: str) -> Element:
    parts = related(package, main, kind)
    return safe_xml.parse(package.read(parts[0])) if parts else etree.Element(kind)


def _write_labels(root: Element, word: str, labels: Labels) -> None:
    """Each paragraph then leaves its list, or a heading that follows a list's item would be read as the next item."""
    for properties in root.findall(f".//{word}p/{word}pPr"):
        if (paragraph := properties.getparent()) is not None and (label := labels.next(paragraph)):
            properties.addnext(_run(word, label + LABEL_END))
            etree.strip_elements(properties, f"{word}numPr")
            etree.SubElement(etree.SubElement(properties, f"{word}numPr"), f"{word}numId", {f"{word}val": "0"})


def _write_formulas(root: Element, word: str) -> None:
    for formula in list(root.iter("{*}oMathPara", "{*}oMath")):
        if (parent := formula.getparent()) is not None:
            parent.replace(formula, _run(word, linear_form(formula)))


def _write_symbols(root: Element, word: str) -> None:
    """A symbol has a font of its own, so that of its run must not change it again."""
    for symbol in list(root.iter(f"{word}sym")):
        font = symbol_font(symbol.get(f"{word}font"))
        if font and (place := _PLACE.fullmatch(symbol.get(f"{word}char", ""))):
            symbol.tag, symbol.text = f"{word}t", shown(chr(int(place[1], 16)), font)
            for run in islice(symbol.iterancestors(f"{word}r"), 1):
                etree.strip_elements(run, f"{word}rFonts")


def _write_positions(root: Element, word: str) -> None:
    """A power or an index may be small type that is raised or lowered by hand."""
    for shift in root.findall(f".//{word}r/{word}rPr[{word}sz]/{word}position"):
        rise, run = shift.get(f"{word}val", ""), next(shift.iterancestors(f"{word}r"))
        if rise.removeprefix("-").isdecimal() and (position := position_of(run.findtext(f"{word}t", ""), int(rise))):
            shift.tag = f"{word}vertAlign"
            shift.set(f"{word}val", "superscript" if position == "sup" else "subscript")


def _fill_short_rows(root: Element, word: str) -> None:
    """A row may begin in a later column."""
    for properties in list(root.iter(f"{word}trPr")):
        if (missing := value_of(properties, "gridBefore")).isdecimal():
            for _ in range(min(int(missing), _MAX_COLUMNS)):
                properties.addnext(cell := etree.Element(f"{word}tc"))
                etree.SubElement(cell, f"{word}p")


def _run(word: str, text: str) -> Element:
    run = etree.Element(f"{word}r")
    etree.SubElement(run, f"{word}t", {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}).text = text
    return run
