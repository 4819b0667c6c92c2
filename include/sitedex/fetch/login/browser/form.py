"""Logs in as a person does: it types into the form, and presses its button once."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from sitedex.config import LoginSettings, Site
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginFailed, Ticket
from sitedex.fetch.login.browser.fields import Field, Fields
from sitedex.fetch.login.browser.gateway import Call, LoginGateway
from sitedex.fetch.login.browser.state import BrowserState
from sitedex.fetch.login.exchange import check_available
from sitedex.fetch.login.form import FormLogin
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.sources.browser.browser import Browser
from sitedex.fetch.sources.browser.page_load import PageLoad
from sitedex.fetch.sources.browser.rendering import Visit
from sitedex.inputs.logins import Login
from sitedex.reasons import Rejected


def log_in_by_browser(site: Site, settings: LoginSettings, login: Login, session: Session) -> Ticket:
    """It starts a browser of its own, because every tab of the crawl's browser may be waiting for the ticket."""
    url = settings.url or ""
    gateway, place = LoginGateway(site, session, settings.address), url.partition("?")[0]
    with closing(Browser(site)) as browser:
        try:
            return browser.load(
                Visit(url, gateway, wait_for="html"),
                lambda load: _BrowserLogin(settings, login, place, session.access, gateway, load).log_in(),
            )
        except Rejected as rejection:
            if not gateway.has_delivered_the_password:
                raise
            # The server may have refused the password, so there is no retry.
            raise LoginFailed(f"the login at {place} did not end: {rejection.reason.meaning}") from None


@dataclass(repr=False)
class _BrowserLogin(FormLogin):
    place: str
    access: Access
    gateway: LoginGateway
    load: PageLoad
    has_named_the_user: bool = False

    async def open(self) -> bool:
        await self._wait_for(lambda: self._fields.password or self._first_step)
        return bool(self._fields.password)

    async def send_user(self) -> bool:
        if user := self._first_step:
            await self._fill_in_the_user()
            await self._submit(user)
            await self._wait_for(lambda: self._fields.password)
        return bool(self._fields.password)

    def why_no_form(self, wanted: str) -> str:
        if failed := self.gateway.failed_call:
            return f"the login page {_answer_to(failed)}"
        cause = f" ({max(self.gateway.failures).description})" if self.gateway.failures else ""
        return self.gateway.refusal or f"{self.place} shows no form with {wanted}{cause}"

    async def send_password(self) -> str | None:
        password = self._fields.password
        assert password
        self._state_before = await BrowserState.of(self.load.page, self.access)
        await self._fill_in_the_user()
        if (field := self.settings.user_field) and not self.has_named_the_user:
            raise LoginFailed(f"{self.place} shows no field {field!r}")
        self.gateway.guard(self.login.password or "")
        await self._fields.fill(password, self.login.password or "")
        await self._submit(password)
        await self._wait_for(lambda: not self._fields.shows(password))
        return self._refusal(shows_the_form=self._fields.shows(password))

    async def ticket(self) -> Ticket | None:
        state = await BrowserState.of(self.load.page, self.access)
        return state.ticket(self._state_before) if state.cookies or state.storage else None

    @property
    def _first_step(self) -> Field | None:
        """The field for the user's name, but only on a login page. On other pages it could subscribe the user."""
        is_a_login = self.settings.user_field or LOGIN_URL.search(self.load.page.url.split("/", 3)[-1])
        return self._fields.user if is_a_login else None

    async def _fill_in_the_user(self) -> None:
        if self._fields.user and self.login.user:
            await self._fields.fill(self._fields.user, self.login.user)
            self.has_named_the_user = True

    async def _submit(self, field: Field) -> None:
        await self.load.settle()  # The form may check what was typed before it enables its button.
        self.load.activity.note_input()
        await self._fields.submit(field)

    async def _wait_for(self, is_ready: Callable[[], object]) -> None:
        """Reads the page's fields anew until they are ready, the login has failed, or the time is up."""
        while True:
            await self.load.settle()
            if self.gateway.is_busy and not self.gateway.error:
                continue
            self._fields: Fields = await Fields.of(self.load.page, self.settings)
            has_failed = self.gateway.was_sent_away or self.gateway.failed_call or self.gateway.error
            if is_ready() or has_failed or self.load.is_out_of_patience:
                return

    def _refusal(self, *, shows_the_form: bool) -> str | None:
        gateway, failed = self.gateway, self.gateway.failed_call
        if gateway.refusal and not gateway.posts and (shows_the_form or gateway.was_sent_away):
            raise LoginFailed(gateway.refusal)
        has_left = gateway.was_sent_away or (failed and not failed.is_posted)
        if has_left and not all(call.has_failed for call in gateway.posts):
            return None  # The page after a login may fail, or be on another host.
        if shows_the_form or (failed and failed.is_navigation):
            return _answer_to(failed) if failed else f"{self.place} still shows the form"
        return None


def _answer_to(call: Call) -> str:
    """Describes the server's answer. Raises Rejected if it gave none."""
    if call.rejection:
        raise call.rejection
    check_available(call.status)
    return f"{call.place} answers with HTTP {call.status}"
