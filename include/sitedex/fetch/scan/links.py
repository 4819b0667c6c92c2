"""The links of a web page."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitedex import urls
from sitedex.config import MAX_LINKS_ON_A_PAGE
from sitedex.document import Link
from sitedex.text.encoding import one_line

MAX_ANCHOR_TEXT = 200
_PAGES = "a[href], area[href], frame[src], iframe[src]"
_ASSETS = 'img[src], script[src], link[rel~="stylesheet" i][href]'


def read_links(tree: LexborHTMLParser, base: str, *, wants_assets: bool) -> tuple[list[Link], dict[str, str], bool]:
    """Each URL once, with its first anchor text, the hrefs that lead to no URL, and whether the limit left any out."""
    links: dict[str, Link] = {}
    bad_hrefs: dict[str, str] = {}
    resolved: dict[str, str | None] = {}
    for node in tree.css(_PAGES) + (tree.css(_ASSETS) if wants_assets else []):
        is_full = len(links) + len(bad_hrefs) >= MAX_LINKS_ON_A_PAGE
        attributes = node.attributes
        href, fragment_mark, _ = (attributes.get("href") or attributes.get("src") or "").strip().partition("#")
        if href not in resolved:
            resolved[href] = urls.normalise(href, base) if href else None
        if (url := resolved[href]) is None:
            if not (is_full or urls.has_another_scheme(href)) and (href or (not fragment_mark and node.tag == "a")):
                bad_hrefs.setdefault(one_line(href, MAX_ANCHOR_TEXT), _text(node))
            continue
        is_nofollow = "nofollow" in (attributes.get("rel") or "").lower()
        if (known := links.get(url)) is None:
            if is_full:
                return list(links.values()), bad_hrefs, True
            links[url] = Link(url, _text(node), node.tag in ("img", "script", "link"), is_nofollow)
        elif known.is_nofollow or not known.text:
            links[url] = Link(url, known.text or _text(node), known.is_asset, known.is_nofollow and is_nofollow)
    return list(links.values()), bad_hrefs, False


def _text(node: LexborNode) -> str:
    if text := node.text().strip():
        return one_line(text, MAX_ANCHOR_TEXT)
    described = (node.css_first("img[alt]") or node).attributes
    return one_line(described.get("alt") or described.get("title") or "", MAX_ANCHOR_TEXT)
