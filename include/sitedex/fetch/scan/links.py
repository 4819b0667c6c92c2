"""The links of a web page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitedex import urls
from sitedex.actions import has_a_verb, is_marked_as_an_action, without_tokens
from sitedex.config import MAX_LINKS_ON_A_PAGE
from sitedex.document import Link
from sitedex.fetch.scan.attributes import Attributes, reference_in
from sitedex.fetch.scan.fragments import anchor_named_by
from sitedex.fetch.scan.routes import Routes
from sitedex.text.encoding import one_line

MAX_ANCHOR_TEXT = 200
SHOWN_LINKS = "a[href], area[href], frame[src], iframe[src], embed[src], object[data]"
_ASSET_RELS = ("stylesheet", "icon", "apple-touch-icon", "mask-icon", "manifest", "preload", "modulepreload")
_ASSET_ELEMENTS = {  # For each attribute, the elements in which it names an asset.
    "src": 'img, script, source, video, audio, track, input[type="image" i]',
    "srcset": "img, source",
    "poster": "video",
    "href": ", ".join(["svg image", *(f'link[rel~="{rel}" i]' for rel in _ASSET_RELS)]),
}
_SRCSET_URL = re.compile(r"([^\s,](?:\S*[^\s,])?)(?:,+|[^,]*)")  # A URL may hold commas, but cannot end in one.
_URL_ATTRIBUTES = {"a": "href", "area": "href", "link": "href", "object": "data"}  # The other elements have src.
_LISTED_SCHEMES = ("file:", "ftp:", "ftps:", "sftp:")  # The others, such as mailto:, open an app and name no page.
_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")


@dataclass
class PageLinks:
    by_url: dict[str, Link] = field(default_factory=dict)  # Each with its first anchor text.
    bad_hrefs: dict[str, str] = field(default_factory=dict)  # Those that cannot be requested, with their anchor texts.
    actions: dict[str, str] = field(default_factory=dict)  # Those marked as actions, with their anchor texts.
    fragments: dict[str, dict[str, LexborNode]] = field(default_factory=lambda: defaultdict(dict))  # For each URL.
    is_cut: bool = False  # Whether the limit left any link out.

    @property
    def is_full(self) -> bool:
        return len(self.by_url) + len(self.bad_hrefs) + len(self.actions) >= MAX_LINKS_ON_A_PAGE

    def add(self, url: str, node: LexborNode, attributes: Attributes, *, is_asset: bool) -> None:
        rel = (attributes.get("rel") or "").lower()
        is_nofollow, is_next = "nofollow" in rel, "next" in rel.split()
        if is_marked_as_an_action(attributes) or (is_nofollow and has_a_verb(url)):
            self.actions.setdefault(without_tokens(url), _text(node))
        elif (known := self.by_url.get(url)) is None:
            self.by_url[url] = Link(url, _text(node), is_asset, is_nofollow, is_next)
        elif not is_asset and (known.is_nofollow or is_next or not known.text):
            text = known.text or _text(node)
            self.by_url[url] = Link(url, text, False, known.is_nofollow and is_nofollow, known.is_next or is_next)

    def check_own_fragments(self, url: str, anchors: set[str]) -> None:
        """Records as a bad href each link to a #fragment of this page that has no anchor."""
        for fragment, node in self.fragments.pop(url, {}).items():
            if (name := anchor_named_by(fragment)) and name not in anchors and not self.is_full:
                self.bad_hrefs.setdefault(one_line(urls.without_secrets(f"#{name}"), MAX_ANCHOR_TEXT), _text(node))

    def anchors_named(self) -> dict[str, dict[str, str]]:
        return {
            url: {name: _text(node) for fragment, node in fragments.items() if (name := anchor_named_by(fragment))}
            for url, fragments in self.fragments.items()
        }


def read_links(
    tree: LexborHTMLParser, base: str, encoding: str, routes: Routes | None, *, wants_assets: bool
) -> PageLinks:
    found = PageLinks()
    resolved: dict[str, str | None] = {"": None}
    for node, reference, attributes, is_asset in _references(tree, wants_assets):
        href, fragment_mark, fragment = reference.strip().partition("#")
        if href not in resolved:
            resolved[href] = urls.normalise(href, base, encoding)
        url = resolved[href]
        if routes and (route_url := routes.url_of(reference)):
            url = route_url
        elif fragment and node.tag in ("a", "area") and (url or not href):
            found.fragments[url or base].setdefault(fragment, node)
        is_blank = node.tag == "a" and not (href or fragment_mark)
        if not (url or is_blank or _is_listed(href)):
            continue
        if url not in found.by_url and found.is_full:
            found.is_cut = True
            break
        if url is None:
            shown = urls.without_secrets(_CREDENTIALS.sub("", href, count=1))
            found.bad_hrefs.setdefault(one_line(shown, MAX_ANCHOR_TEXT), _text(node))
        else:
            found.add(url, node, attributes, is_asset=is_asset)
    return found


def with_header_links(links: list[Link], header: str, base: str) -> list[Link]:
    """Adds the pages that a Link header names. It can say the same as <link> elements."""
    from requests.utils import parse_header_links  # Slow to import, and most parsers never need it.

    by_url = {link.url: link for link in links}
    for attributes in parse_header_links(header):
        if _names_a_page(attributes) and (url := urls.normalise(attributes["url"], base)):
            link = by_url.get(url) or Link(url)
            by_url[url] = replace(link, is_next=link.is_next or "next" in attributes["rel"].lower().split())
    return list(by_url.values())


def _is_listed(href: str) -> bool:
    """Whether the link report tells of an href that is no web URL."""
    return bool(href) and (href.lower().startswith(_LISTED_SCHEMES) or not urls.has_another_scheme(href))


def _references(tree: LexborHTMLParser, wants_assets: bool) -> Iterator[tuple[LexborNode, str, Attributes, bool]]:
    """Yields (element, URL, attributes, is_asset). Visible links come first, because they have the best text."""
    named_pages = [node for node in tree.css("link[rel][href]") if _names_a_page(node.attributes)]
    for node in tree.css(SHOWN_LINKS) + named_pages:
        attributes = node.attributes
        yield node, reference_in(attributes, _URL_ATTRIBUTES.get(node.tag or "", "src")), attributes, False
    for attribute, elements in _ASSET_ELEMENTS.items() if wants_assets else ():
        for node in tree.css(f":is({elements})[{attribute}]"):
            value = reference_in(node.attributes, attribute)
            for reference in _SRCSET_URL.findall(value) if attribute == "srcset" else [value]:
                yield node, reference, {}, True


def _names_a_page(link: Attributes) -> bool:
    """Whether a <link> names the next or the previous page, or a translation."""
    rel = (link.get("rel") or "").lower().split()
    is_translation = "alternate" in rel and "hreflang" in link and (link.get("type") or "").lower() not in _FEED_TYPES
    return is_translation or "next" in rel or "prev" in rel


def _text(node: LexborNode) -> str:
    # The text in these elements only says that the browser cannot show them.
    if node.tag not in ("object", "video", "audio") and (text := node.text().strip()):
        return one_line(text, MAX_ANCHOR_TEXT)
    described = (node.css_first("img[alt]") or node).attributes
    return one_line(described.get("alt") or described.get("title") or "", MAX_ANCHOR_TEXT)
