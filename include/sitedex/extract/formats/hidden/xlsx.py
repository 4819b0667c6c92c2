"""Takes the hidden sheets out of an xlsx file. office-oxide would read them, and every chart in the package."""

import posixpath
from collections.abc import Iterable

from lxml import etree

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive, member_name

_WORKBOOK = "xl/workbook.xml"
# It copies the rows behind a pivot table, which may be those of a hidden sheet. The table's own cells stay.
_PIVOT_CACHE = "/pivotCacheDefinition"


def without_hidden_sheets(body: bytes) -> bytes:
    package = Archive(body)
    workbook = safe_xml.parse(package.read(_WORKBOOK))
    sheets = workbook.findall("{*}sheets/{*}sheet")
    shown = [sheet for sheet in sheets if sheet.get("state") not in ("hidden", "veryHidden")]
    if len(shown) == len(sheets):
        return body
    parts = {link.get("Id"): _target(link, _WORKBOOK) for link in _relationships(package, _WORKBOOK)}
    used_by_any = _used_parts(package, (parts.get(_id(sheet)) for sheet in sheets), with_pivot_caches=True)
    used_by_shown = _used_parts(package, (parts.get(_id(sheet)) for sheet in shown), with_pivot_caches=False)
    for listing in workbook.findall("{*}sheets"):
        listing[:] = shown
    return package.rewritten(replaced={_WORKBOOK: etree.tostring(workbook)}, dropped=used_by_any - used_by_shown)


def _id(sheet: safe_xml.Element) -> str | None:
    """The strict and the transitional format give this attribute different namespaces."""
    return next((str(value) for name, value in sheet.items() if safe_xml.local_name(str(name)) == "id"), None)


def _used_parts(package: Archive, sheets: Iterable[str | None], *, with_pivot_caches: bool) -> set[str]:
    """The sheets, and the drawings, charts and comments that they lead to."""
    used: set[str] = set()
    waiting = list(filter(None, sheets))
    while waiting:
        if (part := waiting.pop()) not in used:
            used.add(part)
            waiting += [
                _target(link, part)
                for link in _relationships(package, part)
                if with_pivot_caches or not link.get("Type", "").endswith(_PIVOT_CACHE)
            ]
    return used


def _relationships(package: Archive, part: str) -> list[safe_xml.Element]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = safe_xml.parse(package.read(listing)) if listing in package else []
    return [link for link in links if link.get("TargetMode") != "External"]


def _target(link: safe_xml.Element, part: str) -> str:
    return member_name(link.get("Target", ""), found_in=part)
