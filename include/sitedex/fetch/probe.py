"""Tries a site's start URL as a crawl would, but stores nothing."""

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.scope import Scope
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import read_rules
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.transport import Transport
from sitedex.reasons import Reason, Rejected


def probe(site: Site, access: Access, url: str) -> None:
    """Raises Rejected unless the URL may be requested, and responds without an error."""
    scope = Scope(site)
    with Transport(site) as transport:
        session = Session(transport, access)

        def check(hop: str) -> None:
            if hop != url and not scope.may_land(url, hop) and (reason := scope.rejection_reason(hop)):
                raise Rejected(reason, f"it redirects to {hop}")
            if not site.respect_robots:
                return
            rules = read_rules(session, RedirectChain(urls.robots_of(hop)), site.robots_name)
            if not rules.can_fetch(hop, site.robots_name):
                raise Rejected(Reason.ROBOTS_DISALLOWED)

        response = session.get(RedirectChain(url, check), max_bytes=0)
    if response.failure:
        raise Rejected(response.failure, f"HTTP {response.status}")
