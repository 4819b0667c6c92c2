"""Links to the #/ and #! routes of a single-page app."""

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from sitedex import urls
from sitedex.fetch.scan.attributes import reference_in

_HOME = ("#/", "#!/")
_HEADING_LINK = re.compile(r"(.*)\?id=([^&]+)")


class Routes:
    def __init__(self, tree: LexborHTMLParser, page_url: str, base: str) -> None:
        self._base = base
        self._links_to_headings_by_id = _links_to_headings_by_id(tree, page_url)

    def url_of(self, reference: str) -> str | None:
        """None if it names no route. The empty route is the same page as its address alone."""
        route = urls.route_of(reference)
        if not route or (address := urls.normalise(reference, self._base)) is None:
            return None
        if self._links_to_headings_by_id and (heading := _HEADING_LINK.fullmatch(route)):
            route = heading[1]
        return address if route in _HOME else address + route


def _links_to_headings_by_id(tree: LexborHTMLParser, page_url: str) -> bool:
    """Whether ?id= names a heading, as in docsify's #/guide?id=install. Elsewhere #/product?id=7 is its own page."""
    own_route = urls.route_of(page_url).partition("?")[0] or "#/"
    ids = {node.attributes["id"] for node in tree.css(":is(h1, h2, h3, h4, h5, h6)[id]")}
    routes = (urls.route_of(reference_in(node.attributes)) for node in tree.css('a[href*="?id="]'))
    headings = filter(None, map(_HEADING_LINK.fullmatch, routes))
    return any(heading[1] == own_route and unquote(heading[2]) in ids for heading in headings)
