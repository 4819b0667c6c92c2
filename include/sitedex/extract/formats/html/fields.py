"""Reads a site's custom fields from a page: from its meta tags, its elements and its JSON-LD."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from html import unescape
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitedex.config import FieldSource
from sitedex.extract.fields import Fields, collect
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Layout
from sitedex.extract.formats.html.json_ld import Thing, things_in

_NAMING_ATTRIBUTES = ("name", "property", "itemprop", "http-equiv")


def page_fields(page: LexborHTMLParser, sources: Mapping[str, FieldSource]) -> Fields:
    return collect(sources, _PageValues(page).of)


class _PageValues:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._page = page

    def of(self, source: FieldSource) -> Iterator[str | None]:
        if source.meta:
            yield from self._meta(source.meta.lower())
        elif source.css and source.attribute:
            yield from (node.attributes.get(source.attribute.lower()) for node in self._page.css(source.css))
        elif source.css:
            yield from map(self._text, self._page.css(source.css))
        elif source.json_ld:
            for thing in self._things:
                yield from self._json_values(thing, source.json_ld.split("."))

    def _meta(self, name: str) -> Iterator[str | None]:
        for tag in self._page.tags("meta"):
            if any((tag.attributes.get(key) or "").strip().lower() == name for key in _NAMING_ATTRIBUTES):
                yield tag.attributes.get("content")

    def _text(self, node: LexborNode) -> str:
        if node.tag in markup.INVISIBLE or self._page.body is None:  # Such as <title>, which has no blocks.
            return node.text()
        return " ".join(block.text for block in Layout(self._page.body, [node]).blocks)

    def _json_values(self, value: Any, path: list[str]) -> Iterator[str]:
        """A step applies to each item of a list, unless it is a number, which picks one."""
        if isinstance(value, list) and path and path[0].isdecimal():
            yield from self._json_values(value[int(path[0]) :][:1], path[1:])
        elif isinstance(value, list):
            for item in value:
                yield from self._json_values(item, path)
        elif isinstance(value, dict):
            thing = self._things_by_id.get(str(value.get("@id")), {}) | value
            yield from self._json_values(thing.get(path[0]) if path else _name_of(thing), path[1:])
        elif value is not None and not path:
            yield unescape(value) if isinstance(value, str) else json.dumps(value)

    @cached_property
    def _things(self) -> list[Thing]:
        return things_in(self._page)

    @cached_property
    def _things_by_id(self) -> dict[str, Thing]:
        return {str(thing["@id"]): thing for thing in self._things if "@id" in thing}


def _name_of(thing: Thing) -> str | None:
    """schema.org allows a text or an object for most properties, such as `brand`."""
    return next((name for key in ("@value", "name") if isinstance(name := thing.get(key), str)), None)
