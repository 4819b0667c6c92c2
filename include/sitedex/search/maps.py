"""Search results that have a position, in the formats that maps read."""

import html
import re
from collections.abc import Iterable
from urllib.parse import urlencode
from xml.etree import ElementTree

import msgspec

from sitedex.search.client import Hit

KML_NAMESPACE = "http://www.opengis.net/kml/2.2"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def map_link(hit: Hit) -> str | None:
    if hit.latitude is None:
        return None
    return "https://www.openstreetmap.org/?" + urlencode(
        {"mlat": f"{hit.latitude:.6f}", "mlon": f"{hit.longitude:.6f}"}
    )


def as_kml(hits: Iterable[Hit]) -> bytes:
    root = ElementTree.Element("kml", xmlns=KML_NAMESPACE)
    document = ElementTree.SubElement(root, "Document")
    _add(document, "name", "sitedex results")
    for hit in hits:
        if hit.latitude is not None:
            placemark = ElementTree.SubElement(document, "Placemark")
            _add(placemark, "name", hit.title or hit.url)
            _add(placemark, "description", _balloon(hit))
            _add(ElementTree.SubElement(placemark, "Point"), "coordinates", f"{hit.longitude:.7f},{hit.latitude:.7f}")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def as_geojson(hits: Iterable[Hit]) -> bytes:
    features = [
        {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": [hit.longitude, hit.latitude]},
            "properties": hit,
        }
        for hit in hits
        if hit.latitude is not None
    ]
    return msgspec.json.format(msgspec.json.encode({"type": "FeatureCollection", "features": features})) + b"\n"


def _balloon(hit: Hit) -> str:
    """Google Earth shows a description as HTML. The snippet is safe HTML already."""
    address = html.escape(hit.url)
    link = f'<a href="{address}">{address}</a>' if hit.url.startswith(("http://", "https://")) else address
    return f"<p>{hit.snippet}</p><p>{link}</p>"


def _add(parent: ElementTree.Element, tag: str, text: str) -> None:
    ElementTree.SubElement(parent, tag).text = _NOT_XML.sub(" ", text)
