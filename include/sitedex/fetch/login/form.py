"""Logs in through a page's HTML form, without running its scripts."""

from sitedex import urls
from sitedex.config import LoginSettings
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginFailed, Ticket
from sitedex.fetch.http.transport import Response
from sitedex.fetch.login.exchange import Exchange
from sitedex.fetch.login.html_form import HtmlForm, forms_in
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.inputs.logins import Login
from sitedex.reasons import Rejected


def log_in_by_form(settings: LoginSettings, login: Login, session: Session) -> Ticket:
    exchange = Exchange(session, settings.address)
    form = _password_form(exchange, settings, login)
    before = {(cookie.name, cookie.value) for cookie in exchange.cookies}
    password_field = settings.password_field or form.password_names[0]
    values = settings.field_values | _user_value(form, settings, login) | {password_field: login.password or ""}
    if refusal := _refusal(exchange, settings, form, password_field, _submit(exchange, form, values)):
        raise LoginFailed(f"the password of the Connection {login.conn_id!r} was not accepted: {refusal}")
    if not exchange.cookies:
        raise LoginFailed(f"the login with the Connection {login.conn_id!r} set no cookie; check its password")
    session_cookies = {
        cookie.name
        for cookie in exchange.cookies
        if (cookie.name, cookie.value) not in before or cookie.has_nonstandard_attr("HttpOnly")
    }
    return Ticket(exchange.cookies, session_cookies)


def _password_form(exchange: Exchange, settings: LoginSettings, login: Login) -> HtmlForm:
    """Some sites ask for the user's name first, and for the password on the next page."""
    forms = _forms(exchange, settings, page := exchange.get())
    first_steps = [form for form in forms if settings.user_field in form.names or form.user_name]
    if not any(form.password_names for form in forms) and first_steps and _may_be_a_login(first_steps[0]):
        values = settings.field_values | _user_value(first_steps[0], settings, login)
        forms = _forms(exchange, settings, page := _submit(exchange, first_steps[0], values) or exchange.get())
    if name := settings.password_field:
        candidates = [form for form in forms if name in form.names]
    else:  # A form to register asks for the password twice, or for more details.
        candidates = sorted(filter(lambda form: form.password_names, forms), key=_unlikeliness)
    if candidates:
        return candidates[0]
    if not page.succeeded:
        raise LoginFailed(f"the login page {exchange.place} answers with HTTP {page.status}")
    wanted = f"the field {name!r}" if name else "a password field"
    raise LoginFailed(f"{exchange.place} has no form with {wanted}; if JavaScript makes it, set render")


def _unlikeliness(form: HtmlForm) -> tuple[int, bool, int]:
    return len(form.password_names), not _may_be_a_login(form), len(form.names)


def _may_be_a_login(form: HtmlForm) -> bool:
    """Not a form to subscribe or to register, which would act on the user's name."""
    return form.action == form.page_url or bool(LOGIN_URL.search(form.action or "")) or "session" in (form.action or "")


def _user_value(form: HtmlForm, settings: LoginSettings, login: Login) -> dict[str, str]:
    name = settings.user_field or form.user_name
    return {name: login.user} if name and login.user else {}


def _submit(exchange: Exchange, form: HtmlForm, values: dict[str, str]) -> Response | None:
    if not (form.action and form.is_posted):  # With GET, the password would stand in the server's log.
        raise LoginFailed(f"the form of {exchange.place} is not sent by POST; if JavaScript sends it, set render")
    content_type, body = form.submission(values)
    # Checks against cross-site requests ask for these.
    headers = {"Content-Type": content_type, "Origin": urls.origin_of(form.page_url), "Referer": form.page_url}
    return exchange.post(form.action, headers, body)


def _refusal(
    exchange: Exchange, settings: LoginSettings, form: HtmlForm, password_field: str, response: Response | None
) -> str | None:
    if response and not response.succeeded:
        return f"{exchange.place} answers with HTTP {response.status}"
    try:
        response = response or exchange.get()
    except (Rejected, LoginFailed):
        return None  # The page after a login need not work, nor be the site's.
    places = {_path(form.page_url), _path(form.action)}
    for shown in _forms(exchange, settings, response):
        if password_field in shown.names and _path(shown.action) in places:
            return f"{exchange.place} shows the form again"
    return None


def _forms(exchange: Exchange, settings: LoginSettings, page: Response) -> list[HtmlForm]:
    return forms_in(page.body, page.header("Content-Type"), exchange.url, settings.password_field)


def _path(url: str | None) -> str:
    return urls.identify(url).partition("?")[0] if url else ""
