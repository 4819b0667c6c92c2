"""Reads the attribute of an element that holds a URL."""

from collections.abc import Mapping

Attributes = Mapping[str, str | None]


def reference_in(attributes: Attributes, name: str = "href") -> str:
    """A selector for href also finds the xlink:href of an SVG drawing."""
    return attributes.get(name, attributes.get(f"xlink:{name}")) or ""
