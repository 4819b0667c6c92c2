"""Logs in as a person does: it types into the form, and presses its button once."""

from collections.abc import Callable
from contextlib import closing

from sitedex.config import LoginSettings, Site
from sitedex.fetch.http.client import UNAVAILABLE
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginFailed, Ticket
from sitedex.fetch.login.browser.fields import Field, Fields
from sitedex.fetch.login.browser.gateway import Call, LoginGateway
from sitedex.fetch.login.browser.state import BrowserState
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.sources.browser.browser import Browser
from sitedex.fetch.sources.browser.page_load import PageLoad
from sitedex.fetch.sources.browser.rendering import Visit
from sitedex.inputs.logins import Login
from sitedex.reasons import Reason, Rejected


def log_in_by_browser(site: Site, settings: LoginSettings, login: Login, session: Session) -> Ticket:
    """In a browser of its own, because all the tabs of the crawl's may be waiting for the ticket."""
    attempt = _Attempt(site, settings, login, session)
    with closing(Browser(site)) as browser:
        try:
            return browser.load(Visit(settings.url or "", attempt.gateway, wait_for="html"), attempt.log_in)
        except Rejected as rejection:
            if not attempt.gateway.has_delivered_the_password:
                raise
            # The server may have refused it, so there is no retry.
            raise LoginFailed(f"the login at {attempt.place} did not end: {rejection.reason.meaning}") from None


class _Attempt:
    def __init__(self, site: Site, settings: LoginSettings, login: Login, session: Session) -> None:
        self.gateway = LoginGateway(site, session, settings.address)
        self.place = (settings.url or "").partition("?")[0]
        self._has_named_the_user = False
        self._settings = settings
        self._login = login
        self._access = session.access

    async def log_in(self, load: PageLoad) -> Ticket:
        fields, password = await self._password_form(load)
        before = await BrowserState.of(load.page, self._access)
        await self._fill_in_the_user(fields)
        if (field := self._settings.user_field) and not self._has_named_the_user:
            raise LoginFailed(f"{self.place} shows no field {field!r}")
        self.gateway.guard(self._login.password or "")
        await fields.fill(password, self._login.password or "")
        await self._submit(load, fields, password)
        fields = await self._wait_for(load, lambda shown: not shown.shows(password))
        self._check_answer(shows_the_form=fields.shows(password))
        after = await BrowserState.of(load.page, self._access)
        if not (after.cookies or after.storage):
            name = self._login.conn_id
            raise LoginFailed(f"the login with the Connection {name!r} stored no cookie or token; check its password")
        return after.ticket(before)

    async def _password_form(self, load: PageLoad) -> tuple[Fields, Field]:
        """Some sites ask for the user's name first, and for the password on the next page."""

        def first_step(fields: Fields) -> Field | None:
            """Elsewhere it may be a form to subscribe, which would act on the user's name."""
            is_a_login = self._settings.user_field or LOGIN_URL.search(load.page.url.split("/", 3)[-1])
            return fields.user if is_a_login else None

        fields = await self._wait_for(load, lambda shown: bool(shown.password or first_step(shown)))
        if not fields.password and (user := first_step(fields)):
            await self._fill_in_the_user(fields)
            await self._submit(load, fields, user)
            fields = await self._wait_for(load, lambda shown: bool(shown.password))
        if fields.password:
            return fields, fields.password
        if failed := self.gateway.failed_call:
            raise LoginFailed(f"the login page {_answer_to(failed)}")
        wanted = f"the field {name!r}" if (name := self._settings.password_field) else "a password field"
        problem = f"{self.place} shows no form with {wanted}"
        if worst := max(self.gateway.failures, default=None):
            problem += f" ({worst.description})"
        raise LoginFailed(self.gateway.refusal or problem)

    async def _fill_in_the_user(self, fields: Fields) -> None:
        if fields.user and self._login.user:
            await fields.fill(fields.user, self._login.user)
            self._has_named_the_user = True

    async def _submit(self, load: PageLoad, fields: Fields, field: Field) -> None:
        await load.settle()  # The form may check what was typed before it enables its button.
        load.activity.note_input()
        await fields.submit(field)

    async def _wait_for(self, load: PageLoad, is_ready: Callable[[Fields], bool]) -> Fields:
        while True:
            await load.settle()
            if self.gateway.is_busy and not self.gateway.error:
                continue
            fields = await Fields.of(load.page, self._settings)
            has_failed = self.gateway.was_sent_away or self.gateway.failed_call or self.gateway.error
            if is_ready(fields) or has_failed or load.is_out_of_patience:
                return fields

    def _check_answer(self, *, shows_the_form: bool) -> None:
        gateway, failed = self.gateway, self.gateway.failed_call
        if gateway.refusal and not gateway.posts and (shows_the_form or gateway.was_sent_away):
            raise LoginFailed(gateway.refusal)
        has_left = gateway.was_sent_away or (failed and not failed.is_posted)
        if has_left and not all(call.has_failed for call in gateway.posts):
            return  # The page after a login need not work, nor be the site's.
        if shows_the_form or (failed and failed.is_navigation):
            cause = _answer_to(failed) if failed else f"{self.place} still shows the form"
            raise LoginFailed(f"the password of the Connection {self._login.conn_id!r} was not accepted: {cause}")


def _answer_to(call: Call) -> str:
    """Raises Rejected if the server gave none."""
    if call.rejection or call.status in UNAVAILABLE:
        raise call.rejection or Rejected(Reason.HOST_DOWN, f"HTTP {call.status}")
    return f"{call.place} answers with HTTP {call.status}"
