"""Tries a site's start URL as a crawl would, but stores nothing."""

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch import backoff
from sitedex.fetch.access import Access
from sitedex.fetch.redirects import Chain
from sitedex.fetch.robots import MAX_ROBOTS_BYTES, parse_rules
from sitedex.fetch.transport import Transport
from sitedex.reasons import Reason, Rejected


def probe(site: Site, access: Access, url: str) -> None:
    """Raises Rejected unless the URL may be requested, and answers."""
    with Transport(site) as transport:

        def check_robots(hop: str) -> None:
            if not site.respect_robots:
                return
            reply = Chain(transport, access, f"{urls.origin_of(hop)}/robots.txt").get(
                MAX_ROBOTS_BYTES, takes_a_part=True
            )
            if backoff.may_pass(Reason.HTTP_ERROR, reply.status):
                raise Rejected(Reason.ROBOTS_UNREACHABLE, f"HTTP {reply.status}")
            if not parse_rules(reply.body, site.robots_name, is_whole=reply.is_whole).can_fetch(hop, site.robots_name):
                raise Rejected(Reason.ROBOTS_DISALLOWED)

        reply = Chain(transport, access, url, check_robots).get(max_bytes=0)
    if not reply.succeeded:
        reason = Reason.NOT_FOUND if reply.status in (404, 410) else Reason.HTTP_ERROR
        raise Rejected(reason, f"HTTP {reply.status}")
