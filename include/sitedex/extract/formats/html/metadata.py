"""What a page states outright about itself, in <title>, meta tags and JSON-LD.

These are read here since trafilatura shortens titles and drops the time from a date. `byline` asks it for the rest.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from html import escape, unescape
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from sitedex.extract.formats.dates import parse_date
from sitedex.extract.formats.html.json_ld import listed, objects, things_in
from sitedex.extract.formats.positions import Position, parse_position
from sitedex.extract.formats.properties import split_keywords

# Each in order of trust. Microdata and JSON-LD properties are prefixed with "schema:".
_TITLES = ("title", "og:title", "twitter:title", "dc.title", "schema:headline")
_DESCRIPTIONS = ("description", "og:description", "twitter:description", "dc.description", "schema:description")
_KEYWORDS = ("keywords", "news_keywords", "article:tag", "dc.subject", "schema:keywords")
_AUTHORS = ("schema:author", "citation_author", "author", "dc.creator")
_DATES = ("article:published_time", "schema:datepublished", "citation_publication_date", "dc.date", "date")
_MODIFICATION_DATES = ("article:modified_time", "schema:datemodified")
_LANGUAGES = ("lang", "content-language", "dc.language", "og:locale")
_POSITIONS = ("icbm", "geo.position", "schema:geo")
_COORDINATE_PREFIXES = ("place:location:", "og:", "schema:")

_SCHEMA_TEXTS = ("headline", "description", "keywords", "datePublished", "dateModified")
_SCHEMA_BYSTANDERS = re.compile("Organization|WebSite|Person|ImageObject|BreadcrumbList|Comment")
_FORUM = re.compile(r"discussionforum|qapage|\bforums?\b|discourse|/(?:threads?|t|questions)/|showthread|viewtopic")
_BYLINE_TAG = re.compile(r"author|creator|byl|date|time|publish|issued|created")
_NOT_BYLINE_TAG = re.compile(r"schema:|twitter:|modif|updat|expir|publisher|validate")
_MICRODATA = (
    "[itemprop=latitude], [itemprop=longitude],"
    "[itemprop=datePublished]:not([itemtype$=Comment] *, [itemtype$=Review] *, #comments *, .comments *, .comment *)"
)


class PageType(StrEnum):
    ARTICLE = auto()
    PRODUCT = auto()
    FORUM = auto()
    OTHER = auto()


class Metadata:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in (*_own_elements(page), *_meta_tags(page), *_json_ld(page), *_microdata(page)):
            if value and value.strip():
                self._values.setdefault(name, []).append(value.strip())

    @property
    def title(self) -> str | None:
        return next(self._all(_TITLES), None)

    @property
    def description(self) -> str | None:
        return next(self._all(_DESCRIPTIONS), None)

    @property
    def language(self) -> str | None:
        return next(self._all(_LANGUAGES), None)

    @property
    def keywords(self) -> list[str]:
        return split_keywords(",".join(self._all(_KEYWORDS)))

    @property
    def author(self) -> str | None:
        for name in _AUTHORS:
            if authors := [author for author in self._all((name,)) if "://" not in author]:
                # In JSON-LD, further things with an author are other articles.
                return authors[0] if name == "schema:author" else "; ".join(dict.fromkeys(authors))
        return None

    @cached_property
    def published_at(self) -> datetime | None:
        return next(filter(None, map(parse_date, self._all(_DATES))), None)

    @property
    def modified_at(self) -> datetime | None:
        return next(filter(None, map(parse_date, self._all(_MODIFICATION_DATES))), None)

    @property
    def byline_tags(self) -> str:
        """The markup of the other meta tags that may name the author or the date, and of the canonical link."""
        names = [name for name in self._values if _BYLINE_TAG.search(name) and not _NOT_BYLINE_TAG.search(name)]
        tags = [_meta_tag(name, value) for name in names for value in self._values[name]]
        return "".join(tags + [f'<link rel="canonical" href="{escape(url)}">' for url in self._all(("canonical",))])

    @property
    def position(self) -> Position | None:
        pairs = list(self._all(_POSITIONS))
        for prefix in _COORDINATE_PREFIXES:
            latitudes, longitudes = self._all((f"{prefix}latitude",)), self._all((f"{prefix}longitude",))
            pairs += map(";".join, zip(latitudes, longitudes, strict=False))
        return next(filter(None, map(parse_position, pairs)), None)

    @cached_property
    def page_type(self) -> PageType:
        types = " ".join(self._all(("og:type", "schema:type"))).lower()
        if _FORUM.search(" ".join([types, *self._all(("title", "generator", "og:url", "canonical"))]).lower()):
            return PageType.FORUM
        if "product" in types:
            return PageType.PRODUCT
        return PageType.ARTICLE if "article" in types or "blogposting" in types else PageType.OTHER

    def _all(self, names: tuple[str, ...]) -> Iterator[str]:
        return (value for name in names for value in self._values.get(name, ()))


def _meta_tag(name: str, value: str) -> str:
    attribute = "property" if name.startswith(("article:", "og:")) else "name"
    return f'<meta {attribute}="{escape(name)}" content="{escape(value)}">'


Facts = Iterator[tuple[str, str | None]]


def _own_elements(page: LexborHTMLParser) -> Facts:
    if title := page.css_first("title:not(svg *)"):
        yield "title", title.text()
    if root := page.root:
        yield "lang", root.attrs.get("lang") or root.attrs.get("xml:lang")
    if canonical := page.css_first("link[rel=canonical]"):
        yield "canonical", canonical.attrs.get("href")
    if post := page.css_first("[itemtype$=ForumPosting], [itemtype$=QAPage]"):
        yield "schema:type", post.attrs.get("itemtype")


def _meta_tags(page: LexborHTMLParser) -> Facts:
    for tag in page.tags("meta"):
        attributes = tag.attributes
        for key in ("name", "property", "http-equiv"):
            if name := attributes.get(key):
                yield name.strip().lower().replace("dcterms.", "dc."), attributes.get("content")


def _microdata(page: LexborHTMLParser) -> Facts:
    for element in page.css(_MICRODATA) if page.css_first("[itemprop]") else ():  # One selector is quicker than three.
        value = element.attrs.get("content") or element.attrs.get("datetime") or element.text()
        yield f"schema:{element.attrs.sget('itemprop').lower()}", value


def _json_ld(page: LexborHTMLParser) -> Facts:
    things = things_in(page)
    names = {str(thing["@id"]): thing["name"] for thing in things if "@id" in thing and "name" in thing}
    for thing in things:
        if _SCHEMA_BYSTANDERS.search(str(thing.get("@type"))):
            continue  # The publisher's description or address is not that of the page.
        yield from (("schema:type", name) for name in _texts(thing.get("@type")))
        for key in _SCHEMA_TEXTS:
            yield from ((f"schema:{key.lower()}", text) for text in _texts(thing.get(key)))
        authors = [
            author.get("name") or names.get(str(author.get("@id"))) if isinstance(author, dict) else author
            for author in listed(thing.get("author"))
        ]
        yield "schema:author", "; ".join(_texts(authors))
        yield from _coordinates(thing)


def _coordinates(thing: dict[str, Any]) -> Facts:
    for place in (thing, *objects(thing.get("contentLocation")), *objects(thing.get("location"))):
        for point in (place, *objects(place.get("geo"))):
            if "latitude" in point and "longitude" in point:
                yield "schema:geo", f"{point['latitude']};{point['longitude']}"


def _texts(value: Any) -> list[str]:
    return [unescape(item) for item in listed(value) if isinstance(item, str)]
