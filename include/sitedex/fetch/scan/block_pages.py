"""Recognises pages that are shown instead of the content, such as a login form.

Each rule applies only to pages with little text, so that no article matches.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from sitedex.fetch.scan.attributes import reference_in
from sitedex.reasons import Reason

MOST_WORDS = 150
_A_FEW_SENTENCES = 60
_A_FEW_LABELS = 25
_A_HEADLINE = 8

LOGIN_URL = re.compile(r"\b(log[_-]?[io]n|sign[_-]?[io]n|sso|saml2?|oauth2?|auth|authorize|authenticate)\b", re.I)
_LOGIN_TITLE = re.compile(
    r"\b((log|sign)[ -]?[io]n(to)?|anmeld(en|ung)|einloggen|connexion|se connecter|iniciar? sesi[oó]n|acced(i|er)"
    r"|inloggen|вход|войти)\b|ログイン|登录",
    re.IGNORECASE,
)
_DEMANDS_A_LOGIN = re.compile(
    r"\b(log|sign)(g?ed)?[ -]?in (first )?to (continue|(view|see|read|access) (this|the) (page|content|article))"
    r"|\b(login|sign-in) (is )?required|\bsession (has )?(expired|ended|timed out)",
    re.IGNORECASE,
)
_CHALLENGE_TITLE = re.compile(
    r"^\W*(just a moment|one moment,? please|attention required|access denied|security check|ddos-guard"
    r"|pardon our interruption|(human|bot) verification|robot check|captcha)\W*($|[|-])",
    re.IGNORECASE,
)
_CHALLENGE_TEXT = re.compile(
    r"checking (your browser|if the site connection)"
    r"|(verify|verifying|confirm|prove)( that)? you(['’]re| are) (a )?human"
    r"|you(['’]re| are) not a (ro)?bot|are you a (robot|human)\b"
    r"|enable javascript and cookies|incapsula incident",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\b(reference|ray|incident|request|support) ?(id\b|#|number)|\byour (ip|browser|request)\b"
    r"|\b(you|access)( have| has|['’]ve)? been (blocked|denied)"
    r"|\b(automated|unusual|suspicious) (traffic|requests|activity)"
    r"|(permission|authori[sz]ed) to (access|view) (this|the requested|on this)|to (continue|proceed)\b|please wait",
    re.IGNORECASE,
)
_CHALLENGE_WIDGETS = ", ".join(
    f"[{attribute}*={word} i]:not(a, h1, h2, h3, section, article, main, body)"
    for attribute in ("id", "class", "name", "action", "src")
    for word in ("captcha", "challenge", "turnstile")
)
# Strings in the markup of common bot filters. They are the same in every language.
_BOT_FILTER = re.compile(
    r"_cf_chl_opt|cf-error-details|captcha-delivery\.com|px-captcha|Incapsula incident|gokuProps|sucuri_cloudproxy_js"
    r"|\.well-known/ddos-guard/|anubis_challenge"
)
_ACCESS_DENIED = re.compile(r"access denied", re.IGNORECASE)
_BLAMES_THE_CLIENT = re.compile(
    r"\b(reference ?#|(ray|incident|support) id\b|your ip\b"
    r"|(automated|unusual|suspicious) (traffic|requests|activity))",
    re.IGNORECASE,
)
_OUT_OF_SERVICE = (
    r"\b((down|closed|offline|unavailable) for|under|undergoing|performing)( \w+){0,2} maintenance|maintenance mode"
    r"|be (right )?back (online )?(soon|shortly)|temporarily (unavailable|offline)|wartungsarbeiten|en maintenance"
)
_MAINTENANCE = re.compile(_OUT_OF_SERVICE, re.IGNORECASE)
_SITE_IS_DOWN = re.compile(
    r"\b(we|(web ?)?site|service|server|system|page|shop|store|wiki|forum|portal|app|application|(web)?seite)"
    r"(['’](re|ll|s)| (is|are|will|has|been|currently|now|temporarily|briefly|in|est|actuellement|ist|wegen))*"
    rf" ({_OUT_OF_SERVICE})|\b(down|offline|unavailable) for( \w+){{0,2}} maintenance",
    re.IGNORECASE,
)
_COME_BACK = re.compile(
    r"(check|come|be) back|try again|sorry|apologi|patience|inconvenience"
    r"|später|in kürze|verständnis|plus tard|bientôt",
    re.IGNORECASE,
)
# Matches where a help page quotes a notice, or tells what to do if it appears.
_MENTION = re.compile(
    r'"[^"]*"|“[^”]*”|«[^»]*»|\b(if|when|whenever|while(?! we)|why|how to)\b[^.!?]*',
    re.IGNORECASE,
)
_PASSWORD = 'input[type="password" i]'
_VISIBLE_PASSWORD = f'{_PASSWORD}:not([hidden] *, [style*="display:none" i] *, [style*="display: none" i] *)'
_WAITING = re.compile(r"loading|please wait|javascript", re.IGNORECASE)
_MOUNT_POINTS = "#root, #app, #__next, #__nuxt, #___gatsby, app-root"


@dataclass(frozen=True)
class StrippedPage:
    """A page without its scripts, navigation, sidebars and footer."""

    url: str
    tree: LexborHTMLParser
    headline: str
    text: str
    words: int
    had_scripts: bool
    had_links: bool

    @property
    def statements(self) -> str:
        """The text without quotations and without clauses such as "if you see…"."""
        return " ".join(_MENTION.sub(" ", self.text).split())


def is_bot_challenge(page: StrippedPage) -> bool:
    if page.tree.css_first("textarea:not([name*='captcha'])"):  # A contact form that has a captcha.
        return False
    if page.words >= _A_FEW_SENTENCES:
        return False
    if _CHALLENGE_TEXT.search(page.statements):
        return True
    # A help page may have the same title, so that alone is not enough.
    return bool(_CHALLENGE_TITLE.search(page.headline)) and bool(
        page.words <= _A_HEADLINE or _REFUSAL.search(page.statements) or page.tree.css_first(_CHALLENGE_WIDGETS)
    )


def refuses_bots(page: StrippedPage, html: str) -> bool:
    """Whether a 401 or 403 page comes from a bot filter. "Access denied" alone only means that it is private."""
    if _BOT_FILTER.search(html):
        return True
    if page.tree.css_first(f"{_PASSWORD}, textarea:not([name*='captcha'])"):  # A captcha here belongs to the form.
        return False
    return bool(
        _CHALLENGE_TEXT.search(page.text)
        or _BLAMES_THE_CLIENT.search(page.text)
        or page.tree.css_first(_CHALLENGE_WIDGETS)
        or (_CHALLENGE_TITLE.search(page.headline) and not _ACCESS_DENIED.search(page.headline))
    )


def is_login_link(url: str, text: str) -> bool:
    return bool(LOGIN_URL.search(url) or _LOGIN_TITLE.fullmatch(text.strip()))


def _is_login_notice(page: StrippedPage) -> bool:
    """A short page that links to a login form, instead of showing one."""
    says_so = _LOGIN_TITLE.search(_MENTION.sub("", page.headline)) or _DEMANDS_A_LOGIN.search(page.statements)
    if page.words >= _A_FEW_LABELS or not says_so:
        return False
    return any(is_login_link(reference_in(link.attributes), link.text()) for link in page.tree.css("a[href]"))


def is_login_page(page: StrippedPage) -> bool:
    return _is_login_form(page) or _is_login_notice(page)


def _is_login_form(page: StrippedPage) -> bool:
    says_so = bool(_LOGIN_TITLE.search(page.headline))
    if page.tree.css_first(_PASSWORD):
        shows_little_else = page.words < _A_FEW_LABELS and page.tree.css_first(_VISIBLE_PASSWORD) is not None
        return says_so or shows_little_else or bool(LOGIN_URL.search(urlsplit(page.url).path))
    # The first step of a two-step login. The title must say so, because a newsletter form has the same field.
    asks_for_a_name = page.tree.css_first('input[type="email" i], input[name*="user" i], input[name*="login" i]')
    return says_so and asks_for_a_name is not None and page.words < _A_FEW_SENTENCES


def is_maintenance_page(page: StrippedPage) -> bool:
    """The text must say that the site is out of service, not something else such as a product or a lift."""
    if page.words >= _A_FEW_SENTENCES:
        return False
    said = f"{_MENTION.sub('', page.headline)}. {page.statements}"
    if _SITE_IS_DOWN.search(said):
        return True
    phrases = [match[0].lower() for match in _MAINTENANCE.finditer(said)]
    is_the_subject = _MAINTENANCE.search(page.headline) or _MAINTENANCE.match(page.text)
    if is_the_subject and page.words <= _A_HEADLINE:
        return True
    names_maintenance = any("maintenance" in phrase or "wartung" in phrase for phrase in phrases)
    return bool((is_the_subject or names_maintenance) and _COME_BACK.search(said))


def is_javascript_shell(page: StrippedPage) -> bool:
    if not page.had_scripts or page.words >= _A_FEW_LABELS:
        return False
    texts = [node.text().strip() for node in page.tree.css(_MOUNT_POINTS)] or ([] if page.had_links else [page.text])
    return any(not text or (len(text.split()) < 12 and _WAITING.search(text)) for text in texts)


RULES: dict[Reason, Callable[[StrippedPage], bool]] = {
    Reason.BOT_CHALLENGE: is_bot_challenge,
    Reason.LOGIN_PAGE: is_login_page,
    Reason.MAINTENANCE_PAGE: is_maintenance_page,
    Reason.JAVASCRIPT_SHELL: is_javascript_shell,
}


def block_reason_of(page: StrippedPage) -> Reason | None:
    """For a page of at most MOST_WORDS."""
    return next((reason for reason, applies in RULES.items() if applies(page)), None)
