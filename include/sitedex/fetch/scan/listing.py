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
            yield Entry(url)


def _xml_entries(body: bytes, base: str, listing: Listing) -> Iterator[Entry]:
    tags = [f"{{*}}{name}" for name in _ITEMS]
    for _, item in etree.iterparse(io.BytesIO(body), tag=tags, resolve_entities=False, no_network=True):
        name = etree.QName(item).localname
        if name == "url" and len(item) == 0:  # A feed's logo.
            continue
        listing.is_feed = name in _FEED_ITEMS
        reference = _feed_link(item) if listing.is_feed else item.findtext("{*}loc")
        if reference and reference.strip() and (url := urls.normalise(reference, urls.resolve(item.base or "", base))):
            yield Entry(url, name == "sitemap", _timestamp(item.findtext("{*}lastmod") or item.findtext("{*}updated")))
        item.clear()


def _feed_link(item: etree._Element) -> str | None:
    for link in item.iterfind("{*}link"):
        if link.get("rel", "alternate") == "alternate" and (reference := link.get("href") or link.text):
            return reference
    guid = item.find("{*}guid")
    is_address = guid is not None and guid.get("isPermaLink") != "false" and urls.resolve(guid.text or "")
    return guid.text if guid is not None and is_address else None


def _timestamp(text: str | None) -> datetime | None:
    """A date without a time means the end of that day, since the change may have come after today's crawl."""
    text = (text or "").strip()
    try:
        moment = datetime.fromisoformat(f"{text}T23:59:59" if len(text) == len("2000-01-01") else text)
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
