"""Recognises the URLs that could change a site when they are requested. A crawl never requests one."""

import re
from collections.abc import Mapping
from urllib.parse import unquote, unquote_plus

# Verbs that name an action wherever they stand alone, as in `?delete=4`.
_CLEAR_VERBS = (
    r"delete|remove|trash|untrash|undelete|destroy|erase|purge|revert|rollback|unsubscribe|unpublish|unapprove"
    r"|unwatch|unfollow|revoke|deactivate|add ?to ?(?:cart|basket|wishlist)|empty ?cart|l(?:ö|oe)schen|supprimer"
    r"|eliminar|borrar|verwijder(?:en)?|elimina|excluir"
)
# Verbs that name an action when they are applied to a record, as in `?approve=4` and /orders/4/cancel.
_RECORD_VERBS = r"del|approve|reject|publish|cancel|restore|undo|ban|unban|upvote|downvote|unsub|opt ?out|unarchive"
# Words that have other uses, as in `?reset=1` or `?watch=intro`. They count only as the value of an action's key.
# Even `edit` is one of them: DokuWiki locks a page against other editors when its form is opened.
_OTHER_VERBS = _RECORD_VERBS + (
    r"|add|create|insert|edit|update|save|submit|upload|import|move|rename|merge|duplicate|clone|replace|rm|drop"
    r"|draftdel|discard|wipe|clear|flush|empty|truncate|prune|reset|recover|close|reopen|resolve|refund|retry"
    r"|accept|decline|deny|confirm|assign|activate|enable|disable|toggle|(?:un)?(?:hide|lock|protect|block|spam|mute)"
    r"|suspend|flag|mark\w*read|mark|markpatrolled|subscribe|watch|follow|join|leave|(?:un)?(?:like|pin|star)|vote|rate"
    r"|send|resend|buy|checkout|pay|install|uninstall|restart|reboot|shutdown|terminate|kill|execute"
    r"|log ?(?:out|off)|sign ?out"
)
# Without a record beside them, these may name a list: `?action=archive`.
_LIST_VERBS = r"archive|copy|complete|set|run|favou?rite|bookmark"
_OBJECTS = r"(?:id|all|user|account|password|cache|comment|post|page|item|entry|order|file|message|record)s?"
# The patterns below read words that `_words` has separated. `deleteall` is an action, and `deleted` is none.
_CLEAR_VERB = re.compile(rf"\b(?:{_CLEAR_VERBS})(?!(?:e?[ds]|e?rs?|ing|able)\b)")
_ONLY_A_CLEAR_VERB = re.compile(rf"(?:do |confirm |bulk ?|btn |{_OBJECTS} )?(?:{_CLEAR_VERBS}|del)(?: ?{_OBJECTS})?")
_ONLY_A_RECORD_VERB = re.compile(rf"(?:{_RECORD_VERBS})(?: ?id)?")
_OTHER_VERB = re.compile(rf"\b(?:{_OTHER_VERBS})(?:{_OBJECTS})?\b")
_LIST_VERB = re.compile(rf"(?:{_LIST_VERBS})\b")
_READING_VERB = re.compile(r"(?:view|show|display|get)\b")
_ACTION_KEY = re.compile(
    r"(?:\w+ )*(?:(?!transa|intera|rea|attra)\w*action(?: name| type)?|aktion|accion|act|a|do|todo|cmd|command|op"
    r"|operation|task|mode|event|verb|submit|sa)\d*|_?method"
)
_KEYS_OF_TITLES = ("a", "act", "event")  # As in `?event=annual-update`.
_ROUTE_KEY = re.compile(r"r|route|func|function")
_SUBJECT_KEY = re.compile(
    r"(?:\w+ )*(?:title|id|p|page|pagename|q|s|query|search|term|topic|tag|name|slug|keywords?|cat|category|section"
    r"|article|service|filter|view|highlight|hilit)"
)
_RECORD_KEY = re.compile(r".*(?:(?<!val)(?<!gr)id|email|user|item|file|path)|rev|nr|name")
_IDENTIFIER = re.compile(r"\d+|[0-9a-f-]{24,}", re.IGNORECASE)
_SCRIPT_SUFFIX = re.compile(r"\.(?:php|aspx?|ashx|jspa?|cgi|pl|cfm|do|action|json)$", re.IGNORECASE)
_PATH_OF_AN_ARTICLE = re.compile(r"/(?:help|kb|manual|reference|documentation|(?:19|20)\d\d/[01]\d)/", re.IGNORECASE)

# The next patterns read a path that names no record by a number. Pages about an action have such paths too.
_GRAVE_VERB = re.compile(
    rf"(?:{_CLEAR_VERBS}|{_RECORD_VERBS}|clear|empty|wipe|flush|reset|discard|disable|mark (?:\w+ )*read)"
    rf"(?: ?(?:{_OBJECTS}|cart|basket))?"
)
_VISITORS_OWN = re.compile(r"(?:my |shopping )?(?:cart|basket|wishlist|watchlist)")
_MANUAL = re.compile(
    r"[/.](?:(?:\w+-)?(?:docs?|guides?|reference)|documentation|manual|man|help|kb|faq|support|tutorials?|how-?to|api"
    r"|cli|commands?|functions?|library|developers?|(?:19|20)\d\d/[01]\d)[/.]",
    re.IGNORECASE,
)
_FOLDER_OF_SUBJECTS = re.compile(r"wiki|blog|news|tags?|categor(?:y|ies)|topics?|glossary|dictionary|search")
_SPEAKS_OF_IT = re.compile(r"^(?:how|why|what|when|about|\w+ing)\b|\b(?:command|method|policy|guide)\b|\(\)", re.I)
_POINTS_AT_A_RECORD = re.compile(r"(?:\w+ ){1,2}(?:this|my|all)(?: \w+){0,2}")  # As in "Revert to this version".

_ANTI_FORGERY_KEY = re.compile(
    r".*(?:[cx]srf|anti ?forgery).*|_token|.*(?:authenticity|verification|edit) ?token|_wpnonce|sectok|sesskey|sesc"
    r"|_?(?:form|atl|security|sec|request|user|xf| elgg) ?token|form ?(?:key|hash)|(?:my post|logout) ?key|p auth"
    r"|_authenticator|jenkins crumb"
)
_SECURITY_ID_KEY = re.compile(r"security ?id")  # SilverStripe's token, unless it is as short as the id of a share.
_NONCE_KEY = re.compile(r"(?!an+once$).*(?<![ae]n)nonce")  # Not the French annonce.
_SIGNATURE_KEY = re.compile(r".*(?:signature|expir(?:es?|y|ation))|exp|sig|hmac")
_TOKEN_KEY = re.compile(r".*(?:token|nonce|hash|key|secret|signature)|sig|code|auth")
_RANDOM_VALUE = re.compile(r"(?=\D*\d)[0-9A-Za-z]{16,}")
# Joomla's token is a key, and Magento's is a part of the path.
_UNNAMED_TOKEN = re.compile(r"(?<=[?&;])[0-9a-f]{32,}(?==1(?:[&;]|$))|(?<=/form_key/)\w{16,}")
TOKEN_STAND_IN = "ANTI-FORGERY-TOKEN"  # Replaces a token that only its value gave away. See fetch/secret_values.py.
_MEDIAWIKI_TOKEN_END = "+\\"
_PAIR = re.compile(r"(?<=[?&;])([^=&;?]*)=?([^&;?]*)")
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<!^)_+|\W+")
# A script turns such a link into another kind of request, or asks "Are you sure?" first.
_ACTION_MARKS = frozenset(
    f"{prefix}{mark}"
    for prefixes, marks in [
        (("data-", "data-turbo-", "data-ajax-"), ("method", "confirm")),
        (("hx-", "data-hx-"), ("post", "put", "patch", "delete", "confirm")),
    ]
    for prefix in prefixes
    for mark in marks
)
_ASKS_TO_CONFIRM = re.compile(r"\bconfirm\w*\s*\(", re.IGNORECASE)
MAY_BE_MARKED = f"a:is([onclick], [{'], ['.join(sorted(_ACTION_MARKS))}])"  # A CSS selector.

Pairs = list[tuple[str, str]]  # The keys are in words.


def is_action_url(url: str) -> bool:
    """Whether it carries an anti-forgery token, names an action in its query, or applies one to a record."""
    url = url.partition("#")[0]
    address, mark, query = url.partition("?")
    pairs = _pairs(mark + query) if query else []
    return (
        TOKEN_STAND_IN in url
        or _acts_by_its_path(address, pairs)
        or _has_anti_forgery_token(pairs + _pairs(address) if ";" in address else pairs)
        or any(_names_an_action(key, value, pairs) for key, value in pairs)
        or (bool(query or "/form_key/" in address) and _UNNAMED_TOKEN.search(url) is not None)
    )


def has_a_verb(url: str) -> bool:
    """Whether its path ends in a verb, or in a verb and a name, outside a manual. That alone makes no action."""
    return bool(_verbs_in_path(url))


def is_a_command(url: str, found_on: str, link_text: str | None, *, has_credentials: bool) -> bool:
    """Whether a verb in the path is an order, as in /cart/clear, and not a page's subject, as in /commands/clear."""
    verbs = _verbs_in_path(url)
    if not verbs or _SPEAKS_OF_IT.search(link_text or ""):
        return False
    segments, linking = _segments(url), _segments(found_on)
    for place, verb in verbs.items():
        if segments[place] in linking:  # The linking page has it too, so it is a folder's name.
            continue
        before, after = segments[:place], segments[place + 1 :]
        if before and _VISITORS_OWN.fullmatch(_words(before[-1])):
            return True
        names_a_page = bool(after) and segments[place].islower() and (after[0][:1].isupper() or after == linking[-1:])
        is_an_order = _POINTS_AT_A_RECORD.fullmatch(_words(link_text or ""))
        if _GRAVE_VERB.fullmatch(verb) and (has_credentials or names_a_page or is_an_order):
            return True
    return False


def is_a_scripts_action(url: str, page_url: str) -> bool:
    """A token alone makes no action of a script's request, as many apps send it with each one. With a verb it does."""
    address, mark, query = url.partition("#")[0].partition("?")
    pairs = _pairs(mark + query)
    if _acts_by_its_path(address, pairs) or any(_names_an_action(key, value, pairs) for key, value in pairs):
        return True
    if not is_action_url(url):
        return is_a_command(url, page_url, None, has_credentials=False)
    own = _segments(page_url)
    names = [_words(each) for each in _segments(url) if each not in own]
    return any(_CLEAR_VERB.match(name) or _OTHER_VERB.match(name) for name in names)


def is_marked_as_an_action(link: Mapping[str, str | None]) -> bool:
    """Judges the attributes of an HTML element."""
    if _ASKS_TO_CONFIRM.search(link.get("onclick") or ""):
        return True
    return any((link[mark] or "").lower() != "get" for mark in _ACTION_MARKS.intersection(link))


def without_tokens(action_url: str) -> str:
    """Blanks the tokens in an action's URL, for storing. Their keys stay, so it is still known as an action."""
    return _PAIR.sub(_without_token, _UNNAMED_TOKEN.sub("0" * 32, action_url))


def is_anti_forgery_key(name: str) -> bool:
    return _ANTI_FORGERY_KEY.fullmatch(_words(name)) is not None


def _pairs(parameters: str) -> Pairs:
    return [(_words(key), unquote_plus(value)) for key, value in _PAIR.findall(parameters)]


def _without_token(pair: re.Match[str]) -> str:
    key, value = _words(pair[1]), pair[2]
    is_named = any(each.fullmatch(key) for each in (_TOKEN_KEY, _ANTI_FORGERY_KEY, _SECURITY_ID_KEY))
    is_random = _RANDOM_VALUE.fullmatch(value) and not (_RECORD_KEY.fullmatch(key) or _CLEAR_VERB.search(_words(value)))
    if value == TOKEN_STAND_IN or not (value and (is_named or (is_random and not _ACTION_KEY.fullmatch(key)))):
        return pair[0]
    return f"{pair[1]}=%2B%5C" if unquote(value).endswith(_MEDIAWIKI_TOKEN_END) else f"{pair[1]}="


def _has_anti_forgery_token(pairs: Pairs) -> bool:
    """A plain `token` is not enough, because a signed download has one too. It may have a nonce as well."""
    return any(
        _ANTI_FORGERY_KEY.fullmatch(key)
        or (_SECURITY_ID_KEY.fullmatch(key) and (not value or _RANDOM_VALUE.fullmatch(value)))
        or (_NONCE_KEY.fullmatch(key) and not _is_signed(pairs))
        or (key == "token" and value.endswith(_MEDIAWIKI_TOKEN_END))
        for key, value in pairs
    )


def _is_signed(pairs: Pairs) -> bool:
    return any(_SIGNATURE_KEY.fullmatch(key) for key, _ in pairs)


def _names_an_action(key: str, value: str, pairs: Pairs) -> bool:
    if key.startswith("do "):  # As in `?do[revert]=1`, which a button sends.
        key, value = "do", key.removeprefix("do ")
    if _CLEAR_VERB.match(key) or _ONLY_A_CLEAR_VERB.fullmatch(key):
        return True
    if _ONLY_A_RECORD_VERB.fullmatch(key) and (not value or _IDENTIFIER.fullmatch(value)):
        return True
    words = _words(value)
    if key in _KEYS_OF_TITLES and "-" in value:
        return value.count("-") == 1 and bool(_CLEAR_VERB.search(words) or _OTHER_VERB.match(words))
    if _ACTION_KEY.fullmatch(key):
        return bool(
            _CLEAR_VERB.search(words)
            or (_OTHER_VERB.search(words) and not _READING_VERB.match(words))
            or (_LIST_VERB.match(words) and _names_a_record(pairs))
        )
    # Under any other key the verb may be a page's subject. It is an action only beside a record's id.
    verb = _words(value.rpartition("/")[2]) if _ROUTE_KEY.fullmatch(key) else words
    if not _ONLY_A_CLEAR_VERB.fullmatch(verb) or _SUBJECT_KEY.fullmatch(key):
        return False
    return _names_a_record([pair for pair in pairs if pair[0] != key])


def _acts_by_its_path(address: str, pairs: Pairs) -> bool:
    """True for /notes/4/delete, /delete.php?id=4 and /comment/4/approve?token=…, but not for /help/delete."""
    segments = address.rstrip("/").split("/")[3:]
    last_two = segments[-2:]
    names_a_record = any(map(_IDENTIFIER.fullmatch, last_two)) or _names_a_record(pairs)
    names_a_record |= bool(pairs) and last_two[-1:] == ["unsubscribe"]  # Its keys are often single letters.
    has_a_token = any(key == "token" for key, _ in pairs)
    if not (segments and (names_a_record or has_a_token)):  # Most URLs end here.
        return False
    name, is_a_script = _SCRIPT_SUFFIX.subn("", segments[-1])
    if "." in name and "@" not in name:  # A file, whatever its folders are called.
        return False
    if has_a_token:
        verbs = map(_words, [name] if _is_signed(pairs) else [*segments[:-1], name])
        if any(_CLEAR_VERB.fullmatch(each) or _OTHER_VERB.fullmatch(each) for each in verbs):
            return True
    if not names_a_record or _PATH_OF_AN_ARTICLE.search(address):
        return False
    if is_a_script and _CLEAR_VERB.match(_words(name)) and _names_a_record(pairs):
        return True
    verbs = map(_words, [*last_two[:-1], name])
    return any(_ONLY_A_CLEAR_VERB.fullmatch(each) or _ONLY_A_RECORD_VERB.fullmatch(each) for each in verbs)


def _verbs_in_path(url: str) -> dict[int, str]:
    """The verbs among the last two segments, in words, by their places."""
    segments = _segments(url)
    if not segments or "." in segments[-1]:  # A file, such as /commands/reset.html.
        return {}
    names = {place: _words(segments[place]) for place in range(len(segments))[-2:]}
    if _FOLDER_OF_SUBJECTS.fullmatch(names.get(len(segments) - 2, "")):
        return {}
    verbs = {place: name for place, name in names.items() if _GRAVE_VERB.fullmatch(name) or _OTHER_VERB.fullmatch(name)}
    return {} if not verbs or _MANUAL.search(url.partition("?")[0]) else verbs


def _segments(url: str) -> list[str]:
    """Of the path, without the suffix of a script."""
    path = url.partition("#")[0].partition("?")[0].rstrip("/")
    return _SCRIPT_SUFFIX.sub("", path).split("/")[3:]


def _names_a_record(pairs: Pairs) -> bool:
    return any(value and _RECORD_KEY.fullmatch(key) for key, value in pairs)


def _words(name: str) -> str:
    """`deleteUser`, `delete_user` and `delete-user` all give "delete user". A leading underscore stays."""
    return " ".join(_WORD_BOUNDARY.sub(" ", unquote_plus(name)).lower().split())
