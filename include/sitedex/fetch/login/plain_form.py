"""Logs in through a page's HTML form, without running its scripts."""

import asyncio
from contextlib import closing
from dataclasses import dataclass

from sitedex import urls
from sitedex.config import LoginSettings
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginFailed, Ticket
from sitedex.fetch.http.transport import Response
from sitedex.fetch.login.exchange import Exchange
from sitedex.fetch.login.form import FormLogin
from sitedex.fetch.login.html_form import HtmlForm, forms_in
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.inputs.logins import Login
from sitedex.reasons import Rejected


def log_in_by_form(settings: LoginSettings, login: Login, session: Session) -> Ticket:
    with closing(asyncio.new_event_loop()) as loop:  # asyncio.run would put off Ctrl-C until the login has ended.
        return loop.run_until_complete(_PlainLogin(settings, login, Exchange(session, settings.address)).log_in())


@dataclass(repr=False)
class _PlainLogin(FormLogin):
    exchange: Exchange

    async def open(self) -> bool:
        return self._read(self.exchange.get())

    async def send_user(self) -> bool:
        form = next((each for each in self._forms if self.settings.user_field in each.names or each.user_name), None)
        if not (form and _may_be_a_login(form)) or any(each.password_names for each in self._forms):
            return False
        return self._read(self._submit(form, {}) or self.exchange.get())

    def why_no_form(self, wanted: str) -> str:
        if not self._page.succeeded:
            return f"the login page {self.exchange.place} answers with HTTP {self._page.status}"
        return f"{self.exchange.place} has no form with {wanted}; if JavaScript makes it, set render"

    async def send_password(self) -> str | None:
        form, exchange = self._password_forms[0], self.exchange
        field = self.settings.password_field or form.password_names[0]
        self._cookies_before = {(cookie.name, cookie.value) for cookie in exchange.cookies}
        response = self._submit(form, {field: self.login.password or ""})
        if response and not response.succeeded:
            return f"{exchange.place} answers with HTTP {response.status}"
        try:
            self._read(response or exchange.get())
        except (Rejected, LoginFailed):
            return None  # The page after a login may fail, or be on another host.
        places = {_path(form.page_url), _path(form.action)}
        is_shown_again = any(field in shown.names and _path(shown.action) in places for shown in self._forms)
        return f"{exchange.place} shows the form again" if is_shown_again else None

    async def ticket(self) -> Ticket | None:
        jar = self.exchange.cookies
        new = {each.name for each in jar if (each.name, each.value) not in self._cookies_before}
        return Ticket(jar, new | {each.name for each in jar if each.has_nonstandard_attr("HttpOnly")}) if jar else None

    def _read(self, page: Response) -> bool:
        """Makes it the current page. Returns whether it asks for the password."""
        name, self._page = self.settings.password_field, page
        self._forms = forms_in(page.body, page.header("Content-Type"), self.exchange.url, name)
        self._password_forms = [form for form in self._forms if (name in form.names if name else form.password_names)]
        if not name:
            self._password_forms.sort(key=_unlikeliness)
        return bool(self._password_forms)

    def _submit(self, form: HtmlForm, password: dict[str, str]) -> Response | None:
        if not (form.action and form.is_posted):  # GET would put the password into the server's log.
            place = self.exchange.place
            raise LoginFailed(f"the form of {place} is not sent by POST; if JavaScript sends it, set render")
        name = self.settings.user_field or form.user_name
        user = {name: self.login.user} if name and self.login.user else {}
        content_type, body = form.submission(self.settings.field_values | user | password)
        # Checks against cross-site requests ask for these.
        headers = {"Content-Type": content_type, "Origin": urls.origin_of(form.page_url), "Referer": form.page_url}
        return self.exchange.post(form.action, headers, body)


def _unlikeliness(form: HtmlForm) -> tuple[int, bool, int]:
    """A form to register asks for the password twice, or for more details."""
    return len(form.password_names), not _may_be_a_login(form), len(form.names)


def _may_be_a_login(form: HtmlForm) -> bool:
    """False for a form to subscribe or to register, which must not be sent the user's name."""
    return form.action == form.page_url or bool(LOGIN_URL.search(form.action or "")) or "session" in (form.action or "")


def _path(url: str | None) -> str:
    return urls.identify(url).partition("?")[0] if url else ""
