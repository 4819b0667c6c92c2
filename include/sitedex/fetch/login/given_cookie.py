"""A session that the user has opened, and gives as a Cookie header. It can end, but cannot be renewed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sitedex.discover.logout import is_logout
from sitedex.fetch.http.tickets import LoginFailed, LoginStep, Ticket
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)


@dataclass(frozen=True)
class EarlierCrawls:
    """What earlier crawls saw. It can show that the session had ended before this crawl began."""

    fingerprints: Mapping[str, str] = field(default_factory=dict)  # Of two documents, by URL.
    page_with_logout: str | None = None  # A start page that had a link to log out.


def single_use_step() -> LoginStep:
    tickets = [Ticket()]

    def use_the_cookie() -> Ticket:
        if not tickets:
            raise LoginFailed(
                "the session in the Cookie header has ended, as pages that opened before no longer do; "
                "give a new cookie, or set login"
            )
        return tickets.pop()

    return use_the_cookie


def earlier_crawls(run: Run) -> EarlierCrawls:
    """Empty if the user has approved deletions."""
    if run.job.allow_deletions:
        return EarlierCrawls()
    with run.engine.begin() as connection:
        pages = SQL.indexed_pages(connection, site_id=run.site_id, hosts=list(run.site.start_hosts)).all()
        links = SQL.unfollowed_links_of_start_pages(connection, site_id=run.site_id).all()
    return EarlierCrawls(
        {page.url: page.indexed_fingerprint for page in pages},
        next((link.found_on for link in links if is_logout(link.url, link.link_text)), None),
    )
