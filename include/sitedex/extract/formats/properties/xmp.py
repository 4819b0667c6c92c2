"""XMP, as photos and PDF files carry it."""

import math
import re

from lxml.etree import XMLSyntaxError

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.positions import possible_position
from sitedex.extract.formats.properties import Properties

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_DC = "{http://purl.org/dc/elements/1.1/}"
_EXIF = "{http://ns.adobe.com/exif/1.0/}"
_PDF = "{http://ns.adobe.com/pdf/1.3/}"
_PHOTOSHOP = "{http://ns.adobe.com/photoshop/1.0/}"
_TIFF = "{http://ns.adobe.com/tiff/1.0/}"
_XMP = "{http://ns.adobe.com/xap/1.0/}"

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_COORDINATE = re.compile(r"(-?)(\d+(?:\.\d+)?(?:,\d+(?:\.\d+)?){0,2})([NSEW]?)")  # Such as 51,30.25N or 51,30,15N


def xmp_properties(packet: bytes) -> Properties:
    """A broken packet is ignored, because the rest of the file can still be read."""
    try:
        values = _values(safe_xml.parse(packet.strip(b"\0 \t\r\n")))
    except XMLSyntaxError:
        return Properties()

    def first(*names: str) -> str:
        return next((value for name in names for value in values.get(name, [])), "")

    return Properties(
        title=first(f"{_DC}title", f"{_PHOTOSHOP}Headline"),
        description=first(f"{_DC}description"),
        keywords=",".join(values.get(f"{_DC}subject", [])) or first(f"{_PDF}Keywords"),
        author="; ".join(values.get(f"{_DC}creator", [])),
        date=first(f"{_EXIF}DateTimeOriginal", f"{_PHOTOSHOP}DateCreated", f"{_XMP}CreateDate"),
        camera_make=first(f"{_TIFF}Make"),
        camera_model=first(f"{_TIFF}Model"),
        position=possible_position(_degrees(first(f"{_EXIF}GPSLatitude")), _degrees(first(f"{_EXIF}GPSLongitude"))),
    )


def _values(root: safe_xml.Element) -> dict[str, list[str]]:
    """A property is an attribute, an element, or a list. Nested descriptions belong to embedded files."""
    values: dict[str, list[str]] = {}
    for description in (child for graph in root.iter(f"{_RDF}RDF") for child in graph):
        values |= {str(name): [str(value)] for name, value in description.items() if value.strip()}
        for element in description:
            items = sorted(element.iter(f"{_RDF}li"), key=lambda item: item.get(_LANGUAGE) != "x-default")
            values[element.tag] = [text for item in items or [element] if (text := (item.text or "").strip())]
    return values


def _degrees(text: str) -> float:
    coordinate = _COORDINATE.fullmatch(text.replace(" ", "").upper())
    if coordinate is None:
        return math.nan
    degrees = sum(float(part) / 60.0**place for place, part in enumerate(coordinate[2].split(",")))
    return -degrees if coordinate[1] or coordinate[3] in ("S", "W") else degrees
