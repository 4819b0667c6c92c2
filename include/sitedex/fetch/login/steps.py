"""Chooses how a site logs in. A new kind of login is registered here."""

from functools import partial

from sitedex.errors import UsageError
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginStep
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.login.given_cookie import single_use_step
from sitedex.fetch.login.oauth import request_token
from sitedex.fetch.login.plain_form import log_in_by_form
from sitedex.job import Assignment


def login_step(run: Assignment, client: PoliteClient | Transport) -> tuple[str, LoginStep]:
    """The address at which the site logs in, and the function that does so. Without `login`, it uses a given cookie."""
    site, settings = run.site, run.site.login
    if not (settings and site.conn_id):
        return site.web_start_urls[0], single_use_step()
    login, session = run.login_for(site.conn_id), Session(client, Access.of_site(run))
    if not login.password or (settings.token_url and not login.user):
        needs = "the client's id as its login, and the secret as its password" if settings.token_url else "a password"
        raise UsageError(f"the Connection {login.conn_id!r} needs {needs}")
    if settings.url and site.renders:
        # Even a form that looks plain may need its scripts, and a second try could lock the account.
        from sitedex.fetch.login.browser.form import log_in_by_browser

        return settings.address, partial(log_in_by_browser, site, settings, login, session)
    return settings.address, partial(request_token if settings.token_url else log_in_by_form, settings, login, session)
