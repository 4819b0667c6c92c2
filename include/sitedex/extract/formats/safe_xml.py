"""Parses XML without expanding entities, and without reading anything that it points to."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import IO, Any

from lxml import etree

from sitedex.reasons import Reason, Rejected

Element = etree._Element

_OPTIONS: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}


def parse(xml: bytes) -> Element:
    root = etree.parse(BytesIO(xml), etree.XMLParser(**_OPTIONS)).getroot()
    _refuse_entities(root)
    return root


def stream(file: IO[bytes], tags: Sequence[str]) -> Iterator[tuple[str, Element]]:
    """The "start" and the "end" of each element with one of these tags. Discard them to keep memory flat."""
    events = etree.iterparse(file, events=("start", "end"), tag=tags, **_OPTIONS)
    if first := next(events, None):
        _refuse_entities(first[1])
        yield first
        yield from events


def discard(element: Element) -> None:
    """Frees a streamed element. The parser still needs the newest one, so that is emptied now and removed next time."""
    element.clear()
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None and parent is not None and previous.tag == element.tag:
        parent.remove(previous)


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def _refuse_entities(element: Element) -> None:
    """libxml2 would still expand them in attributes, and no program writes them into a document."""
    declarations: Any = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise Rejected(Reason.DAMAGED, "its XML declares entities")
