"""Chooses how a site logs in. A new kind of login is registered here."""

from functools import partial

from sitedex.config import LoginSettings, Site
from sitedex.errors import UsageError
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginStep
from sitedex.fetch.login.form import log_in_by_form
from sitedex.fetch.login.oauth import request_token
from sitedex.inputs.logins import Login


def login_step(site: Site, settings: LoginSettings, login: Login, session: Session) -> LoginStep:
    """The session is one without a ticket."""
    if not login.password or (settings.token_url and not login.user):
        needs = "the client's id as its login, and the secret as its password" if settings.token_url else "a password"
        raise UsageError(f"the Connection {login.conn_id!r} needs {needs}")
    if settings.url and site.renders:
        # Even a form that looks plain may need its scripts, and a second try could lock the account.
        from sitedex.fetch.login.browser.form import log_in_by_browser

        return partial(log_in_by_browser, site, settings, login, session)
    return partial(request_token if settings.token_url else log_in_by_form, settings, login, session)
