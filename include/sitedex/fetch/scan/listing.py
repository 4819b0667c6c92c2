"""Reads the URLs of a sitemap, a sitemap index, or an RSS or Atom feed."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime

from lxml import etree

from sitedex import urls
from sitedex.fetch.scan.results import Entry, Listing
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import decode

# The sitemap protocol's limits.
MAX_ENTRIES = 50_000
MAX_LISTING_BYTES = 50 * 1024 * 1024

_GZIP = b"\x1f\x8b"
# The first alternative matches CDATA sections, so that they are left as they are.
_STRAY_AMPERSAND = re.compile(
    rb"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\dA-Fa-f]+);)", re.DOTALL
)
_HEAD_BYTES = 2048
_PROLOG = r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+"
_ROOT = re.compile(rf"{_PROLOG}<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]", re.DOTALL)
_FEED_ITEMS = ("item", "entry")
_ALTERNATE = ("alternate", "http://www.iana.org/assignments/relation/alternate")  # RFC 4287 allows both.
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_ITEMS = ("url", "sitemap", *_FEED_ITEMS)


def is_listing(body: bytes) -> bool:
    head = decode(body[:_HEAD_BYTES], "text/plain; charset=latin-1")  # Markup is ASCII, unless a BOM says otherwise.
    return _ROOT.match(head) is not None


def read_listing(body: bytes, url: str) -> Listing:
    """Keeps what it has read when the file is cut short or goes past the limit on entries."""
    if body.startswith(_GZIP):
        body = _unzip(body)
    listing = Listing([])
    is_xml = decode(body[:1024], None).lstrip().startswith("<")
    try:
        for entry in _xml_entries(_repaired(body), url, listing) if is_xml else _text_entries(body):
            if len(listing.entries) == MAX_ENTRIES:
                listing.problem = f"only its first {MAX_ENTRIES:,} URLs were read"
                break
            listing.entries.append(entry)
    except etree.XMLSyntaxError as error:
        listing.problem = f"its XML is damaged at line {error.lineno}"
    if not (listing.entries or listing.problem or is_listing(body)) and body.strip():
        listing.problem = "it is neither a sitemap nor a feed"
    listing.translations.difference_update(entry.url for entry in listing.entries)
    return listing


def _unzip(body: bytes) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_LISTING_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Rejected(Reason.DAMAGED, "its gzip data is cut short or damaged") from None
    if len(content) > MAX_LISTING_BYTES:
        raise Rejected(Reason.TOO_LARGE, f"it unpacks to more than {MAX_LISTING_BYTES:,} bytes")
    return content


def _repaired(xml: bytes) -> bytes:
    """Repairs common faults of generated XML: blank lines before it, a bare & in a URL, HTML's entities."""
    if xml.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return xml
    return _STRAY_AMPERSAND.sub(lambda match: match[1] or b"&amp;", xml.removeprefix(codecs.BOM_UTF8).lstrip())


def _text_entries(body: bytes) -> Iterator[Entry]:
    for line in io.StringIO(decode(body, None), newline=None):
        if url := urls.normalise(line):
            yield Entry(url, route=urls.route_of(line))


def _xml_entries(body: bytes, base: str, listing: Listing) -> Iterator[Entry]:
    tags = [f"{{*}}{name}" for name in _ITEMS]
    for _, item in etree.iterparse(io.BytesIO(body), tag=tags, resolve_entities=False, no_network=True):
        name = etree.QName(item).localname
        if name == "url" and len(item) == 0:  # A feed's logo.
            continue
        listing.is_feed = name in _FEED_ITEMS
        location = _feed_link(item) if listing.is_feed else item.find("{*}loc")
        if location is not None and (url := _url_in(location, base)):
            modified_at = _timestamp(item.findtext("{*}lastmod") or item.findtext("{*}updated"))
            yield Entry(url, name == "sitemap", modified_at, urls.route_of(_reference(location)))
            translations = (_url_in(link, base) for link in _alternates(item) if link.get("hreflang"))
            listing.translations.update(filter(None, translations))
        item.clear()


def _url_in(element: etree._Element, base: str) -> str | None:
    if not (reference := _reference(element)):
        return None
    return urls.normalise(reference, urls.resolve(element.base, base) if element.base else base)


def _reference(element: etree._Element) -> str:
    return (element.get("href") or element.text or "").strip()


def _feed_link(item: etree._Element) -> etree._Element | None:
    if links := _alternates(item):
        return links[0]
    guid = item.find("{*}guid")
    is_address = guid is not None and guid.get("isPermaLink") != "false" and urls.resolve(guid.text or "")
    return guid if is_address else None


def _alternates(item: etree._Element) -> list[etree._Element]:
    """An item's links to itself as HTML; failing that, those without a type; failing that, those to other formats."""
    links = [
        link for link in item.iterfind("{*}link") if link.get("rel", "alternate") in _ALTERNATE and _reference(link)
    ]
    html = [link for link in links if link.get("type", "").strip().lower().startswith(_HTML_TYPES)]
    return html or [link for link in links if not link.get("type")] or links


def _timestamp(text: str | None) -> datetime | None:
    """A date without a time means the end of that day, since the change may have come after today's crawl."""
    text = (text or "").strip()
    try:
        moment = datetime.fromisoformat(f"{text}T23:59:59" if len(text) == len("2000-01-01") else text)
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
