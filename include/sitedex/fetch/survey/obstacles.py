"""Recognises pages that stand in place of the content. Each rule wants little text, so no article meets one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from sitedex.reasons import Reason

MOST_WORDS = 150
_A_FEW_SENTENCES = 60
_A_FEW_LABELS = 25

LOGIN_URL = re.compile(r"\b(log[_-]?[io]n|sign[_-]?[io]n|sso|saml2?|oauth2?|auth|authorize|authenticate)\b", re.I)
_LOGIN_TITLE = re.compile(
    r"\b((log|sign)[ -]?[io]n(to)?|anmeld(en|ung)|einloggen|connexion|se connecter|iniciar? sesi[oó]n|acced(i|er)"
    r"|inloggen|вход|войти)\b|ログイン|登录",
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
_MAINTENANCE = re.compile(
    r"\b((down|closed|offline) for|under|undergoing|performing)( \w+){0,2} maintenance|maintenance mode"
    r"|be (right )?back (online )?(soon|shortly)|temporarily (unavailable|offline)|wartungsarbeiten|en maintenance",
    re.IGNORECASE,
)
_PASSWORD = 'input[type="password" i]'
_VISIBLE_PASSWORD = f'{_PASSWORD}:not([hidden] *, [style*="display:none" i] *, [style*="display: none" i] *)'
_WAITING = re.compile(r"loading|please wait|javascript", re.IGNORECASE)
_MOUNT_POINTS = "#root, #app, #__next, #__nuxt, #___gatsby, app-root"


@dataclass(frozen=True)
class BarePage:
    """A page without its scripts, navigation, sidebars and footer."""

    url: str
    tree: LexborHTMLParser
    headline: str
    text: str
    words: int
    had_scripts: bool
    had_links: bool


def is_bot_challenge(page: BarePage) -> bool:
    if page.tree.css_first("textarea:not([name*='captcha'])"):  # A contact form that has a captcha.
        return False
    return page.words < _A_FEW_SENTENCES and bool(
        _CHALLENGE_TITLE.search(page.headline) or _CHALLENGE_TEXT.search(page.text)
    )


def is_login_page(page: BarePage) -> bool:
    says_so = bool(_LOGIN_TITLE.search(page.headline))
    if page.tree.css_first(_PASSWORD):
        shows_little_else = page.words < _A_FEW_LABELS and page.tree.css_first(_VISIBLE_PASSWORD) is not None
        return says_so or shows_little_else or bool(LOGIN_URL.search(urlsplit(page.url).path))
    # The first of two steps. An address is too weak a sign here, since any newsletter box asks the same.
    asks_for_a_name = page.tree.css_first('input[type="email" i], input[name*="user" i], input[name*="login" i]')
    return says_so and asks_for_a_name is not None and page.words < _A_FEW_SENTENCES


def is_maintenance_page(page: BarePage) -> bool:
    return page.words < _A_FEW_SENTENCES and bool(_MAINTENANCE.search(f"{page.headline} {page.text}"))


def is_javascript_shell(page: BarePage) -> bool:
    if not page.had_scripts or page.words >= _A_FEW_LABELS:
        return False
    texts = [node.text().strip() for node in page.tree.css(_MOUNT_POINTS)] or ([] if page.had_links else [page.text])
    return any(not text or (len(text.split()) < 12 and _WAITING.search(text)) for text in texts)


RULES: dict[Reason, Callable[[BarePage], bool]] = {
    Reason.BOT_CHALLENGE: is_bot_challenge,
    Reason.LOGIN_PAGE: is_login_page,
    Reason.MAINTENANCE_PAGE: is_maintenance_page,
    Reason.JAVASCRIPT_SHELL: is_javascript_shell,
}


def obstacle_on(page: BarePage) -> Reason | None:
    """For a page of at most MOST_WORDS."""
    return next((reason for reason, applies in RULES.items() if applies(page)), None)
