"""Rewrites what office-oxide would misread in a docx file: numbers, titles, formulas, symbols and short rows."""

import re

from lxml import etree

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.office.docx_labels import Labels, value_of
from sitedex.extract.formats.office.flow import LABEL_END
from sitedex.extract.formats.office.formulas import linear_form
from sitedex.extract.formats.office.relationships import related
from sitedex.extract.formats.safe_xml import Element

_MAX_COLUMNS = 63  # In a table of Word's.
# These fonts draw other signs in the places of letters, so that 5 μg would read as 5 mg.
_SYMBOL_FONTS = {
    "Symbol": str.maketrans(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ£³¹»´¸¥®¬Öå",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ≤≥≠≈×÷∞→←√∑",
    ),
    "Wingdings": str.maketrans("üûþýx¨oq", "✓✗☑☒☒☐☐☐"),
    "Wingdings 2": str.maketrans("PORST£", "✓✗☑☒☒☐"),
}
_PRIVATE_PLACES = {0xF000 + place: place for place in range(0x20, 0x100)}  # Word may store a place with this offset.
_PLACE = re.compile("(?:F0|00)?([2-7A-F][0-9A-F])", re.IGNORECASE)


def mended(body: bytes) -> bytes:
    package = Archive(body)
    for main in related(package, "", "officeDocument"):
        root = safe_xml.parse(package.read(main))
        word = root.tag.removesuffix("document")  # The strict format has another namespace.
        _write_labels(root, word, Labels(_part(package, main, "styles"), _part(package, main, "numbering")))
        _write_formulas(root, word)
        _write_symbols(root, word)
        _fill_short_rows(root, word)
        return package.rewritten({main: etree.tostring(root, encoding="utf-8")})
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
    for symbol in list(root.iter(f"{word}sym")):
        signs = _SYMBOL_FONTS.get(symbol.get(f"{word}font", ""))
        if signs and (place := _PLACE.fullmatch(symbol.get(f"{word}char", ""))):
            symbol.tag, symbol.text = f"{word}t", chr(int(place[1], 16)).translate(signs)
    for fonts in root.iterfind(f".//{word}r/{word}rPr/{word}rFonts"):
        if signs := _SYMBOL_FONTS.get(fonts.get(f"{word}ascii", "")):
            for text in next(fonts.iterancestors(f"{word}r")).iterfind(f"{word}t"):
                text.text = (text.text or "").translate(_PRIVATE_PLACES).translate(signs)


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
