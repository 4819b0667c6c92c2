"""A session that the user has opened, and gives as a Cookie header. It can end, but cannot be renewed."""

from sitedex.fetch.http.tickets import LoginFailed, LoginStep, Ticket
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)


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


def indexed_pages(run: Run) -> dict[str, str]:
    """The fingerprints of two documents, by URL. Empty if the user has approved whatever the site has become."""
    if run.job.allow_deletions:
        return {}
    with run.engine.begin() as connection:
        rows = SQL.indexed_pages(connection, site_id=run.site_id, hosts=list(run.site.start_hosts))
        return {row.url: row.indexed_fingerprint for row in rows}
