"""Tries a site's start URL as a crawl would, but stores nothing."""

from collections.abc import Callable
from urllib.parse import urlsplit

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.scope import Scope
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import read_rules
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import Ticket, TicketKeeper
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.inputs.logins import Login
from sitedex.reasons import Reason, Rejected


def trial_keeper(site: Site, login_for: Callable[[str], Login]) -> TicketKeeper | None:
    """For requests outside a crawl. It logs in once, without retries, when a ticket is first needed."""
    settings, conn_id = site.login, site.conn_id
    if not (settings and conn_id):
        return None
    from sitedex.fetch.login.attempts import unreachable
    from sitedex.fetch.login.steps import login_step

    def log_in() -> Ticket:
        with Transport(site) as transport:
            try:
                session = Session(transport, Access.of_operator(site, login_for))
                return login_step(site, settings, login_for(conn_id), session)()
            except Rejected as rejection:
                raise unreachable(settings.address, rejection) from None

    return TicketKeeper(log_in)


def probe(site: Site, access: Access, url: str, keeper: TicketKeeper | None = None) -> None:
    """Raises Rejected unless the URL may be requested, and responds without an error."""
    scope = Scope(site)
    with Transport(site) as transport:
        session = Session(transport, access, keeper)

        def check(hop: str) -> None:
            if keeper and LOGIN_URL.search(urlsplit(hop).path) and not LOGIN_URL.search(url):
                raise Rejected(Reason.LOGIN_PAGE)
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
