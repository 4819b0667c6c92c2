"""Recognises the links that would end a login's session."""

import re
from urllib.parse import unquote, urlsplit

_LOGOUT = r"log[ _-]?(?:me[ _-]?)?(?:out|off)|sign[ _-]?out|end[_-]?session|abmelden|ausloggen|d[eé]connexion"
_WORD_BEFORE = r"[a-z]{1,12}[:._-]|(?:special:)?user|do|auth|account|session|j_spring_security_"
# A whole segment, key or value, with at most one word before it: /logout, ?do=sign_out, /Special:UserLogout.
_IN_URL = re.compile(rf"[/?&=](?:{_WORD_BEFORE})?(?:{_LOGOUT})(?:\.[a-z]{{2,6}})?(?:$|[/?&=;])", re.IGNORECASE)
_AS_TEXT = re.compile(
    rf"\W*(?:{_LOGOUT}|se déconnecter|cerrar sesión|uitloggen|afmelden|esci|sair|выйти|выход|ログアウト|退出登录)"
    r"(?:\W*|\s*[(\[].*|\W+[\w.+-]+@\S+)",  # The user's name may follow.
    re.IGNORECASE,
)


def is_logout(url: str, link_text: str | None) -> bool:
    parts = urlsplit(url)
    return bool(
        _IN_URL.search(unquote(f"{parts.path}?{parts.query}&{parts.fragment}")) or _AS_TEXT.fullmatch(link_text or "")
    )
