"""The links of a web page."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitedex import urls
from sitedex.config import MAX_LINKS_ON_A_PAGE
from sitedex.document import Link
from sitedex.text.encoding import one_line

MAX_ANCHOR_TEXT = 200
SHOWN_LINKS = "a[href], area[href], frame[src], iframe[src], embed[src], object[data]"
_ASSETS = 'img[src], script[src], link[rel~="stylesheet" i][href]'
_URL_ATTRIBUTES = {"a": "href", "area": "href", "link": "href", "object": "data"}  # The other elements have src.
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")

Attributes = Mapping[str, str | None]


def read_links(
    tree: LexborHTMLParser, base: str, encoding: str, *, wants_assets: bool
) -> tuple[list[Link], dict[str, str], bool]:
    """Each URL once, with its first anchor text, the hrefs that lead to no URL, and whether the limit left any out."""
    links: dict[str, Link] = {}
    bad_hrefs: dict[str, str] = {}
    resolved: dict[str, str | None] = {}
    for node, is_asset in _linking_nodes(tree, wants_assets):
        is_full = len(links) + len(bad_hrefs) >= MAX_LINKS_ON_A_PAGE
        attributes, tag = node.attributes, node.tag or ""
        href, fragment_mark, _ = (attributes.get(_URL_ATTRIBUTES.get(tag, "src")) or "").strip().partition("#")
        if href not in resolved:
            resolved[href] = urls.normalise(href, base, encoding) if href else None
        if (url := resolved[href]) is None:
            if not (is_full or urls.has_another_scheme(href)) and (href or (not fragment_mark and tag == "a")):
                bad_hrefs.setdefault(one_line(href, MAX_ANCHOR_TEXT), _text(node))
            continue
        rel = (attributes.get("rel") or "").lower()
        is_nofollow, is_next = "nofollow" in rel, "next" in rel.split()
        if (known := links.get(url)) is None:
            if is_full:
                return list(links.values()), bad_hrefs, True
            links[url] = Link(url, _text(node), is_asset, is_nofollow, is_next)
        elif not is_asset and (known.is_nofollow or is_next or not known.text):
            text = known.text or _text(node)
            links[url] = Link(url, text, False, known.is_nofollow and is_nofollow, known.is_next or is_next)
    return list(links.values()), bad_hrefs, False


def with_header_links(links: list[Link], header: str, base: str) -> list[Link]:
    """Adds the pages that a Link header names. It can say the same as <link> elements."""
    from requests.utils import parse_header_links  # Slow to import, and most parsers never need it.

    by_url = {link.url: link for link in links}
    for attributes in parse_header_links(header):
        if _names_a_page(attributes) and (url := urls.normalise(attributes["url"], base)):
            link = by_url.get(url) or Link(url)
            by_url[url] = replace(link, is_next=link.is_next or "next" in attributes["rel"].lower().split())
    return list(by_url.values())


def _linking_nodes(tree: LexborHTMLParser, wants_assets: bool) -> Iterator[tuple[LexborNode, bool]]:
    """Each with whether it names an asset. The shown links come first, because their text describes a URL best."""
    yield from ((node, False) for node in tree.css(SHOWN_LINKS))
    yield from ((node, False) for node in tree.css("link[rel][href]") if _names_a_page(node.attributes))
    yield from ((node, True) for node in (tree.css(_ASSETS) if wants_assets else ()))


def _names_a_page(link: Attributes) -> bool:
    """Whether a <link> names the next or the previous page, or a translation."""
    rel = (link.get("rel") or "").lower().split()
    is_translation = "alternate" in rel and "hreflang" in link and (link.get("type") or "").lower() not in _FEED_TYPES
    return is_translation or "next" in rel or "prev" in rel


def _text(node: LexborNode) -> str:
    # The text in an <object> only says that the browser cannot show it.
    if node.tag != "object" and (text := node.text().strip()):
        return one_line(text, MAX_ANCHOR_TEXT)
    described = (node.css_first("img[alt]") or node).attributes
    return one_line(described.get("alt") or described.get("title") or "", MAX_ANCHOR_TEXT)
