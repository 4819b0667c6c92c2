"""Dublin Core, with the additions of Office Open XML, XPS, OpenDocument and EPUB."""

from collections import defaultdict

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.properties import Properties


def package_properties(archive: Archive) -> Properties:
    """Of an Office Open XML or XPS package, which keeps them under one of a few names."""
    for name in archive.names:
        if name in ("docprops/core.xml", "metadata/coreproperties.xml") or name.endswith(".psmdcp"):
            return dublin_core(safe_xml.parse(archive.read(name)))
    return Properties()


def dublin_core(root: safe_xml.Element, *, subjects_are_keywords: bool = False) -> Properties:
    values: defaultdict[str, list[str]] = defaultdict(list)
    for element in root.iter("{*}*"):
        if text := (element.text or "").strip():
            values[safe_xml.local_name(element.tag).lower()].append(text)

    def first(*names: str) -> str:
        return next((value for name in names for value in values[name]), "")

    return Properties(
        title=first("title"),
        description=first("description"),
        subject="" if subjects_are_keywords else first("subject"),
        keywords=",".join(values["subject"] if subjects_are_keywords else values["keywords"] + values["keyword"]),
        # OpenDocument's creator and date are those of the last change.
        author=first("initial-creator") or "; ".join(values["creator"]),
        date=first("created", "creation-date", "date", "modified"),
        language=first("language"),
    )
