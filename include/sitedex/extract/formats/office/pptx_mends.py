"""Rewrites what office-oxide would misread in a pptx file: the symbols that have a font of their own in a run."""

import re

from lxml import etree

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.office.symbols import shown, symbol_font
from sitedex.extract.formats.safe_xml import Element

_TEXTS = re.compile(r"ppt/(?:slides|notesslides|diagrams)/[^/]+\.xml")
_SYMBOLS = re.compile("[\uf020-\uf0ff]+")


def mended(body: bytes) -> bytes:
    package = Archive(body)
    parts = ((name, package.read(name)) for name in package.names if _TEXTS.fullmatch(name))
    replaced = {name: _with_symbols(safe_xml.parse(xml)) for name, xml in parts if b":sym " in xml}
    return package.rewritten(replaced) if replaced else body


def _with_symbols(root: Element) -> bytes:
    for run in root.iter("{*}r"):
        for font in run.iterfind("{*}rPr/{*}sym"):
            for text in run.iterfind("{*}t"):
                text.text = _shown(text.text or "", symbol_font(font.get("typeface")))
    return etree.tostring(root, encoding="utf-8")


def _shown(text: str, font: str) -> str:
    return _SYMBOLS.sub(lambda symbols: shown(symbols[0], font), text)
