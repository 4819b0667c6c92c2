"""What a page says about itself, in <title>, meta tags, microdata, JSON-LD and <time>.

trafilatura's own metadata would nearly double the cost of a page, and it shortens titles.
"""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from html import unescape
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from sitedex.extract.dates import parse_date
from sitedex.extract.positions import Position, parse_position
from sitedex.extract.properties import split_keywords

# Each in order of trust. Microdata and JSON-LD properties are prefixed with "schema:".
_TITLES = ("title", "og:title", "twitter:title", "dc.title", "schema:headline")
_DESCRIPTIONS = ("description", "og:description", "twitter:description", "dc.description", "schema:description")
_KEYWORDS = ("keywords", "news_keywords", "article:tag", "dc.subject", "schema:keywords")
_AUTHORS = ("author", "citation_author", "dc.creator", "schema:author", "article:author", "rel:author")
_DATES = (
    *("article:published_time", "schema:datepublished", "citation_publication_date", "citation_date"),
    *("dc.date.issued", "dc.issued", "dc.date", "dc.created", "date", "pubdate", "publish_date", "publishdate"),
    *("schema:datecreated", "schema:uploaddate", "time", "article:modified_time", "schema:datemodified"),
)
_LANGUAGES = ("lang", "content-language", "dc.language", "og:locale")
_POSITIONS = ("icbm", "geo.position", "schema:geo")
_COORDINATE_PREFIXES = ("place:location:", "og:", "schema:")

_SCHEMA_TEXTS = ("headline", "description", "keywords", "datePublished", "dateCreated", "uploadDate", "dateModified")
_SCHEMA_BYSTANDERS = re.compile("Organization|WebSite|Person|ImageObject|BreadcrumbList")
_MICRODATA = "[itemprop~=author], [itemprop~=datePublished], [itemprop=latitude], [itemprop=longitude]"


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
                # In the body, further names are those of commenters and of other articles' authors.
                return authors[0] if name.startswith(("schema:", "rel:")) else "; ".join(dict.fromkeys(authors))
        return None

    @property
    def published_at(self) -> datetime | None:
        return next(filter(None, map(parse_date, self._all(_DATES))), None)

    @property
    def position(self) -> Position | None:
        pairs = list(self._all(_POSITIONS))
        for prefix in _COORDINATE_PREFIXES:
            latitudes, longitudes = self._all((f"{prefix}latitude",)), self._all((f"{prefix}longitude",))
            pairs += map(";".join, zip(latitudes, longitudes, strict=False))
        return next(filter(None, map(parse_position, pairs)), None)

    def _all(self, names: tuple[str, ...]) -> Iterator[str]:
        return (value for name in names for value in self._values.get(name, ()))


Facts = Iterator[tuple[str, str | None]]


def _own_elements(page: LexborHTMLParser) -> Facts:
    if title := page.css_first("title:not(svg *)"):
        yield "title", title.text()
    if root := page.root:
        yield "lang", root.attrs.get("lang") or root.attrs.get("xml:lang")
    if time := page.css_first("time[datetime]:not(nav *, aside *)"):
        yield "time", time.attrs.get("datetime")
    if author := page.css_first("a[rel~=author]"):
        yield "rel:author", author.text()


def _meta_tags(page: LexborHTMLParser) -> Facts:
    for tag in page.tags("meta"):
        attributes = tag.attributes
        for key in ("name", "property", "http-equiv"):
            if name := attributes.get(key):
                yield name.strip().lower().replace("dcterms.", "dc."), attributes.get("content")


def _microdata(page: LexborHTMLParser) -> Facts:
    for element in page.css(_MICRODATA):
        holder = element.css_first("[itemprop~=name]") or element
        value = holder.attrs.get("content") or holder.attrs.get("datetime") or holder.text()
        for name in element.attrs.sget("itemprop").lower().split():
            yield f"schema:{name}", value


def _json_ld(page: LexborHTMLParser) -> Facts:
    things = [thing for script in page.css('script[type="application/ld+json" i]') for thing in _things(script.text())]
    names = {str(thing["@id"]): thing["name"] for thing in things if "@id" in thing and "name" in thing}
    for thing in things:
        if _SCHEMA_BYSTANDERS.search(str(thing.get("@type"))):
            continue  # The publisher's description or address is not that of the page.
        for key in _SCHEMA_TEXTS:
            yield from ((f"schema:{key.lower()}", text) for text in _texts(thing.get(key)))
        authors = [
            author.get("name") or names.get(str(author.get("@id"))) if isinstance(author, dict) else author
            for author in _listed(thing.get("author"))
        ]
        yield "schema:author", "; ".join(_texts(authors))
        yield from _coordinates(thing)


def _things(script: str) -> list[dict[str, Any]]:
    try:
        data = json.loads(script, strict=False)
    except (ValueError, RecursionError):
        return []
    tops = _objects(data)
    return tops + [thing for top in tops for key in ("@graph", "mainEntity") for thing in _objects(top.get(key))]


def _coordinates(thing: dict[str, Any]) -> Facts:
    for place in (thing, *_objects(thing.get("contentLocation")), *_objects(thing.get("location"))):
        for point in (place, *_objects(place.get("geo"))):
            if "latitude" in point and "longitude" in point:
                yield "schema:geo", f"{point['latitude']};{point['longitude']}"


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in _listed(value) if isinstance(item, dict)]


def _texts(value: Any) -> list[str]:
    return [unescape(item) for item in _listed(value) if isinstance(item, str)]
