"""Recognises the URLs that could change a site when they are requested. A crawl never requests one."""

import re
from urllib.parse import unquote, unquote_plus

# Verbs that name an action wherever they stand alone, as in `?delete=4`.
_CLEAR_VERBS = (
    r"delete|remove|trash|untrash|undelete|destroy|erase|purge|revert|rollback|unsubscribe|unpublish|unapprove"
    r"|unwatch|unfollow|revoke|deactivate|add ?to ?(?:cart|basket|wishlist)|empty ?cart|l(?:ö|oe)schen|supprimer"
    r"|eliminar|borrar|verwijder(?:en)?|elimina|excluir"
)
# Words that have other uses, as in `?reset=1` or `?watch=intro`. They count only as the value of an action's key.
# Even `edit` is one of them: DokuWiki locks a page against other editors when its form is opened.
_OTHER_VERBS = (
    r"add|create|insert|edit|update|save|submit|upload|import|move|rename|merge|duplicate|clone|replace|del|rm|drop"
    r"|draftdel|discard|wipe|clear|flush|reset|restore|recover|undo|cancel|close|reopen|resolve|publish|approve|reject"
    r"|accept|decline|confirm|assign|activate|enable|disable|toggle|hide|unhide|unarchive|lock|unlock|protect|unprotect"
    r"|ban|unban|block|unblock|suspend|spam|unspam|flag|mark\w*read|mark|markpatrolled|subscribe|watch|follow|join"
    r"|leave|like|unlike|(?:up|down)?vote|rate|pin|unpin|send|resend|buy|checkout|pay|install|uninstall|restart|reboot"
    r"|shutdown|kill|execute|log ?(?:out|off)|sign ?out"
)
# The patterns below read words that `_words` has separated. `deleteall` is an action, and `deleted` is none.
_CLEAR_VERB = re.compile(rf"\b(?:{_CLEAR_VERBS})(?!(?:e?[ds]|e?rs?|ing)\b)")
_ONLY_A_CLEAR_VERB = re.compile(rf"(?:do |confirm )?(?:{_CLEAR_VERBS}|del)(?: ?id)?")
_OTHER_VERB = re.compile(rf"\b(?:{_OTHER_VERBS})\b")
_ACTION_KEY = re.compile(
    r"(?:\w+ )*(?:\w*action|aktion|accion|act|a|do|todo|cmd|command|op|operation|task|mode|event|verb|submit|sa)\d*"
    r"|_?method"
)
_ROUTE_KEY = re.compile(r"r|route|func|function")
_SUBJECT_KEY = re.compile(r"(?:\w+ )*(?:title|id|p|page|pagename|q|s|query|search|term|topic|tag|name|slug|keywords?)")
_IDENTIFIER = re.compile(r"\d+|[0-9a-f-]{24,}", re.IGNORECASE)
_SCRIPT_SUFFIX = re.compile(r"\.(?:php|aspx?|ashx|jspa?|cgi|pl|cfm|do|action)$", re.IGNORECASE)

_ANTI_FORGERY_KEY = re.compile(
    r".*(?:[cx]srf|anti ?forgery).*|_token|.*(?:authenticity|verification|edit) ?token|(?:form|atl) ?token"
    r"|securitytoken|sectok|sesskey|sesc|form ?key|(?:my post|logout) ?key|p auth|security ?id|_authenticator"
)
_NONCE_KEY = re.compile(r"(?!an+once$).*(?<![ae]n)nonce")  # Not the French annonce.
_SIGNATURE_KEY = re.compile(r".*(?:signature|expires)|sig|hmac")
_TOKEN_KEY = re.compile(r".*(?:token|nonce|hash|key|secret|signature)|sig|code|auth")
_JOOMLA_TOKEN = re.compile(r"(?<=[?&;])[0-9a-f]{32,}(?==1(?:[&;]|$))")  # The token is the key.
_MEDIAWIKI_TOKEN_END = "+\\"
_PAIR = re.compile(r"(?<=[?&;])([^=&;?]*)=?([^&;]*)")
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<!^)_+|\W+")


def is_action_url(url: str) -> bool:
    """Whether it carries an anti-forgery token, names an action in its query, or applies one to a record."""
    address, mark, query = url.partition("#")[0].partition("?")
    pairs = [(_words(key), unquote_plus(value)) for key, value in _PAIR.findall(mark + query)] if query else []
    return (
        _acts_by_its_path(address, pairs)
        or _has_anti_forgery_token(pairs)
        or _names_an_action(pairs)
        or _JOOMLA_TOKEN.search(mark + query) is not None
    )


def without_tokens(action_url: str) -> str:
    """An action's URL as it may be stored. The keys stay, so that it is still known as an action."""
    address, mark, query = action_url.partition("?")
    return address + _PAIR.sub(_without_token, _JOOMLA_TOKEN.sub("0" * 32, mark + query))


def _without_token(pair: re.Match[str]) -> str:
    key = _words(pair[1])
    if not (pair[2] and (_TOKEN_KEY.fullmatch(key) or _ANTI_FORGERY_KEY.fullmatch(key))):
        return pair[0]
    return f"{pair[1]}=%2B%5C" if unquote(pair[2]).endswith(_MEDIAWIKI_TOKEN_END) else f"{pair[1]}="


def _has_anti_forgery_token(pairs: list[tuple[str, str]]) -> bool:
    """A plain `token` is not enough, because a signed download has one too. It may have a nonce as well."""
    is_signed = any(_SIGNATURE_KEY.fullmatch(key) for key, _ in pairs)
    return any(
        _ANTI_FORGERY_KEY.fullmatch(key)
        or (_NONCE_KEY.fullmatch(key) and not is_signed)
        or (key == "token" and value.endswith(_MEDIAWIKI_TOKEN_END))
        for key, value in pairs
    )


def _names_an_action(pairs: list[tuple[str, str]]) -> bool:
    for key, value in pairs:
        words = _words(value)
        if _CLEAR_VERB.match(key.removeprefix("do ")) or _ONLY_A_CLEAR_VERB.fullmatch(key):
            return True
        if _ACTION_KEY.fullmatch(key) and (_CLEAR_VERB.search(words) or _OTHER_VERB.search(words)):
            return True
        # Under any other key, the verb may be what a page is about. Then no record stands beside it.
        verb = _words(value.rpartition("/")[2]) if _ROUTE_KEY.fullmatch(key) else words
        if _ONLY_A_CLEAR_VERB.fullmatch(verb) and not _SUBJECT_KEY.fullmatch(key) and _names_a_record(pairs):
            return True
    return False


def _acts_by_its_path(address: str, pairs: list[tuple[str, str]]) -> bool:
    """As /notes/4/delete, /delete.php?id=4 and /comment/4/approve?token=… do. /help/delete names no record."""
    segments = address.rstrip("/").split("/")[3:]
    if any(key == "token" for key, _ in pairs):
        return any(_CLEAR_VERB.fullmatch(each) or _OTHER_VERB.fullmatch(each) for each in map(_segment_words, segments))
    last_two = segments[-2:]
    if not (pairs or any(map(_IDENTIFIER.fullmatch, last_two))):  # Most URLs end here.
        return False
    if not any(_ONLY_A_CLEAR_VERB.fullmatch(_segment_words(each)) for each in last_two):
        return False
    return any(map(_IDENTIFIER.fullmatch, last_two)) or _names_a_record(pairs)


def _names_a_record(pairs: list[tuple[str, str]]) -> bool:
    return any(key.endswith(("id", "email", "user")) and value for key, value in pairs)


def _segment_words(segment: str) -> str:
    return _words(_SCRIPT_SUFFIX.sub("", segment))


def _words(name: str) -> str:
    """`deleteUser`, `delete_user` and `delete-user` all give "delete user". A leading underscore stays."""
    return " ".join(_WORD_BOUNDARY.sub(" ", unquote_plus(name)).lower().split())
