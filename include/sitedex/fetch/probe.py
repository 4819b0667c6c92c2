"""Tries a site's start URL as a crawl would, but stores nothing."""

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import read_rules
from sitedex.fetch.http.transport import Transport
from sitedex.reasons import Reason, Rejected


def probe(site: Site, access: Access, url: str) -> None:
    """Raises Rejected unless the URL may be requested, and answers."""
    with Transport(site) as transport:

        def check_robots(hop: str) -> None:
            robots = RedirectChain(transport, access, urls.robots_of(hop))
            if site.respect_robots and not read_rules(robots, site.robots_name).can_fetch(hop, site.robots_name):
                raise Rejected(Reason.ROBOTS_DISALLOWED)

        response = RedirectChain(transport, access, url, check_robots).get(max_bytes=0)
    if response.failure:
        raise Rejected(response.failure, f"HTTP {response.status}")
