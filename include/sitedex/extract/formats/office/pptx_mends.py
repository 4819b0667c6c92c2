"""Rewrites what office-oxide would misread in a pptx file: numbers, and symbols with a font of their own."""

import re

from lxml import etree

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.office.flow import LABEL_END
from sitedex.extract.formats.office.slide_numbers import SlideNumbers
from sitedex.extract.formats.office.symbols import shown, symbol_font
from sitedex.extract.formats.safe_xml import Element

_TEXTS = re.compile(r"ppt/(?:slides|notesslides|diagrams)/[^/]+\.xml")
_SYMBOLS = re.compile("[\uf020-\uf0ff]+")


def mended(body: bytes) -> bytes:
    package = Archive(body)
    parts = ((name, package.read(name)) for name in package.names if _TEXTS.fullmatch(name))
    replaced = {name: _mended_part(xml) for name, xml in parts if b":sym " in xml or b":buAutoNum " in xml}
    return package.rewritten(replaced) if replaced else body


def _mended_part(xml: bytes) -> bytes:
    root = safe_xml.parse(xml)
    _write_symbols(root)
    for text in root.iter("{*}txBody"):
        _write_labels(text)
    return etree.tostring(root, encoding="utf-8")


def _write_labels(text: Element) -> None:
    numbers = SlideNumbers()
    for paragraph in text.iterfind("{*}p"):
        if any((each.text or "").strip() for each in paragraph.iter("{*}t")):
            properties = next(paragraph.iterfind("{*}pPr"), paragraph)
            rule = properties.find("{*}buAutoNum")
            numbering = None if rule is None else (rule.get("type", ""), _number(rule.get("startAt"), 1))
            if label := numbers.next_label(_number(properties.get("lvl"), 0), numbering):
                drawing = paragraph.tag.removesuffix("p")
                properties.addnext(run := etree.Element(f"{drawing}r"))
                etree.SubElement(run, f"{drawing}t").text = label + LABEL_END


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() else default


def _write_symbols(root: Element) -> None:
    for run in root.iter("{*}r"):
        for font in run.iterfind("{*}rPr/{*}sym"):
            for text in run.iterfind("{*}t"):
                text.text = _shown(text.text or "", symbol_font(font.get("typeface")))


def _shown(text: str, font: str) -> str:
    return _SYMBOLS.sub(lambda symbols: shown(symbols[0], font), text)
