"""Follows the references between the parts of an Office Open XML package."""

import posixpath
from typing import NamedTuple

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive, member_name


class Relationship(NamedTuple):
    id: str
    kind: str  # The last word of its type, which the strict and the transitional format share.
    part: str


def relationships_of(package: Archive, part: str) -> list[Relationship]:
    """Those that lead to a part which the package has. The part "" is the package itself."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    found = [
        Relationship(
            link.get("Id", ""), link.get("Type", "").rpartition("/")[2], member_name(link.get("Target", ""), part)
        )
        for link in (safe_xml.parse(package.read(listing)) if listing in package else [])
    ]
    return [each for each in found if each.part in package]


def related(package: Archive, part: str, kind: str) -> list[str]:
    return list(dict.fromkeys(each.part for each in relationships_of(package, part) if each.kind == kind))
