"""Stops the scripts of a private page from sending what they see to other hosts.

A script can encode a token in any way, and put it into any part of a request. So another host gets no request that a
script has shaped: only those for the scripts and styles that the page's own HTML names.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from html import unescape

from msgspec.structs import replace

from sitedex import urls
from sitedex.fetch.http.transport import Response
from sitedex.fetch.scan.results import PageScan
from sitedex.text.encoding import encoding_and_text

ADVICE = "the site has credentials, so add this host to render_hosts if its pages need it, or else to render_exclude"

# These patterns take linear time. An HTML parser can take quadratic time, so it would need a child process.
_TAG = re.compile(r"<(script|link|base)\s([^<>]*+)>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([^\s="']++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")
_LOADS_A_FILE = {"stylesheet", "preload", "modulepreload"}


def files_named_by(document: Response, url: str) -> Iterator[str]:
    """The URLs of a page's scripts and styles."""
    encoding, html = encoding_and_text(document.body, document.header("Content-Type"))
    base = None
    for tag, inside in _TAG.findall(html):
        attributes = {name.lower(): "".join(value) for name, *value in reversed(_ATTRIBUTE.findall(inside))}
        kind = tag.lower()
        reference = attributes.get("src" if kind == "script" else "href")
        if not (reference and (address := urls.resolve(unescape(reference), base or url, encoding))):
            continue
        if kind == "base":
            base = base or address
        elif kind == "script" or _LOADS_A_FILE.intersection(attributes.get("rel", "").lower().split()):
            yield address


def plain_headers(headers: Mapping[str, str], page_url: str) -> dict[str, str]:
    """The headers for a file on another host. The browser's own are dropped, as a script could hide data in them."""
    origin = urls.origin_of(page_url)
    return {"referer": f"{origin}/"} | ({"origin": origin} if "origin" in headers else {})


def without_made_up_urls(
    rendered: PageScan, shell: PageScan, may_reach: Callable[[str], bool], may_link: Callable[[str], bool]
) -> PageScan:
    """Drops the URLs on other hosts that scripts added. They could hold a token, and the crawl would request them.

    The link report still names their hosts.
    """
    named = {link.url for link in shell.links}
    dropped = {link.url: link.text for link in rendered.links if not (link.url in named or may_link(link.url))}
    return replace(
        rendered,
        links=[link for link in rendered.links if link.url not in dropped],
        bad_hrefs=rendered.bad_hrefs | {f"{urls.origin_of(url)}/…": text for url, text in dropped.items()},
        feeds=[feed for feed in rendered.feeds if feed in shell.feeds or may_reach(feed)],
        refresh=rendered.refresh if rendered.refresh and may_reach(rendered.refresh.url) else None,
    )
