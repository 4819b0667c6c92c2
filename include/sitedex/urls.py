"""URL identity: every spelling of one address becomes one string."""

import re
import string
from urllib.parse import quote, unquote, urlsplit

from ada_url import URL, join_url

from sitedex import actions
from sitedex.text.encoding import one_line

MAX_URL_LENGTH = 2048  # The sitemap protocol's limit. It also fits in a btree key.
WEB_SCHEMES = ("http://", "https://")

_PLATFORM_SESSION_KEYS = (
    r"jsessionid|phpsessid|aspsessionid\w*|cftoken|oscsid|cgisessid|moodlesession\w*"  # These names have no other use.
)
_AMBIGUOUS_SESSION_KEYS = r"(?:_|asp\.net_)?sess(?:ion)?_?id|zenid"  # These may also name a talk at a conference.
_TRACKING_KEYS = (
    r"utm_\w+|gclid|gclsrc|dclid|gbraid|wbraid|fbclid|msclkid|yclid|twclid|ttclid|igshid|srsltid"
    r"|mc_cid|mc_eid|_ga|_gl|_hsenc|_hsmi|mkt_tok|pk_campaign|pk_kwd|mtm_\w+"
)
# `sid` also names stories and sections, so it counts only with a value as long as a session's.
_SESSION_PAIR = re.compile(rf"(?:{_PLATFORM_SESSION_KEYS})(?:=.*)?|sid=[0-9a-f]{{32}}", re.IGNORECASE)
_TRACKING_PAIR = re.compile(rf"(?:{_TRACKING_KEYS})(?:=.*)?", re.IGNORECASE)
_AMBIGUOUS_PAIR = re.compile(rf"(?:{_AMBIGUOUS_SESSION_KEYS})=(.*)", re.IGNORECASE)
# A pair at any place, also in a URL that is itself a value, as in ?next=%2Frota%3Bjsessionid%3D…
_ANY_PAIR = re.compile(r"(?:[?&;]|%(?:25)?(?:3F|26|3B))([\w.-]+)(?:=|%(?:25)?3D)([\w.!-]+)")
_PATH_PARAMETER = re.compile(r";([^/;=]+=[^/;]*)")
_COOKIELESS_SESSION = re.compile(r"/\((?:[A-Z]\([\w-]+\))+\)(?=/)", re.IGNORECASE)  # ASP.NET's /(S(…))/
_SHORTEST_TOKEN = 16
_LONGEST_NAME = 1000
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_WORD_OR_NUMBER = re.compile(r"\d{0,14}+(?:[a-z]{0,20}|[A-Z]{1,12})(?<!\d)\d{0,8}|\d{1,14}|[a-z]*(?:[A-Z][a-z]+\d*)+")
_OTHER_SCHEME = re.compile(r"\s*(?!h*t+p+s*:)[a-z][a-z0-9+.-]+:(?!\d+/)", re.IGNORECASE)
_ESCAPE_OR_UNSAFE = re.compile(r"%[0-9A-Fa-f]{2}|[^\w\-.~!$&'()*+,;=:@/?]", re.ASCII)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")


def resolve(reference: str, base: str | None = None, encoding: str = "utf-8") -> str | None:
    """The absolute http or https URL that a browser would request, or None. It carries no credentials.

    `encoding` is that of the page on which the reference stands.
    """
    if not (reference.isascii() or encoding.startswith("utf")):
        reference = _with_encoded_query(reference, encoding)
    try:
        href: str = (URL(reference).href if base is None else join_url(base, reference)).partition("#")[0]
    except ValueError:
        return None
    if not href.startswith(WEB_SCHEMES):
        return None
    scheme, _, authority, target = href.split("/", 3)
    return f"{scheme}//{authority.rpartition('@')[2]}/{_ESCAPE_OR_UNSAFE.sub(_respell, target)}"


def identify(url: str) -> str:
    """A resolved URL without session ids, tracking parameters and an action's tokens. The rest stays as linked."""
    if "?" not in url and ";" not in url and "(" not in url and "/form_key/" not in url:
        return url
    address, _, query = url.partition("?")
    origin = origin_of(address)
    linked_path = address.removeprefix(origin)
    path = _COOKIELESS_SESSION.sub("", linked_path)
    path = _PATH_PARAMETER.sub(lambda match: "" if _is_ignored(match[1], url) else match[0], path)
    if path != linked_path:  # What is left may be a dot segment, as in /docs/..;jsessionid=1/
        address = resolve(origin + path) or address
    query = _identifying_part(query, url)
    url = f"{address}?{query}" if query else address
    return actions.without_tokens(url) if actions.is_action_url(url) else url


def normalise(reference: str, base: str | None = None, encoding: str = "utf-8") -> str | None:
    url = resolve(reference, base, encoding)
    return identify(url) if url else None


def without_secrets(text: str) -> str:
    """Empties the session ids and anti-forgery tokens in any part of an address, even of one that is malformed."""
    return _ANY_PAIR.sub(_without_a_secret, text) if "=" in text or "%" in text else text


def route_of(reference: str) -> str:
    """The #/ or #! fragment by which a single-page app names a page, in its normal form. Otherwise it is empty."""
    fragment = reference.strip().partition("#")[2].partition("#")[0]
    if not fragment.startswith(("/", "!")):
        return ""
    path, _, query = _ESCAPE_OR_UNSAFE.sub(_respell, fragment).partition("?")
    query = _identifying_part(query, reference)
    route = f"#{path}?{query}" if query else f"#{path}"
    return "" if route == "#!" else route  # Many pages use that for a link that leads nowhere.


def without_route(url: str) -> str:
    return url.partition("#")[0]


def has_another_scheme(reference: str) -> bool:
    """True for mailto: and the like, but not for a mistyped http: or a host with its port."""
    return _OTHER_SCHEME.match(reference) is not None


def as_stored(url: str) -> str:
    """Shortens a URL that is too long. The result is still over the limit, so it never equals a valid URL."""
    return url if len(url) <= MAX_URL_LENGTH else url[:MAX_URL_LENGTH] + "..."


def host_of(url: str) -> str:
    """The host of a normalised URL, with its port unless that is the scheme's default."""
    return url.split("/", 3)[2]


def origin_of(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


def twin_key(url: str) -> str:
    """The same for a URL's twins: with http or https, and with or without www. In SQL, `twin_urls` lists them."""
    return url.partition("//")[2].removeprefix("www.")


def share_a_host(url: str, other: str) -> bool:
    """A host and its www twin count as one, over http or https."""
    return twin_key(url).partition("/")[0] == twin_key(other).partition("/")[0]


def robots_of(url: str) -> str:
    return f"{origin_of(url)}/robots.txt"


def folder_of(url: str) -> str:
    return without_route(url).partition("?")[0].rpartition("/")[0] + "/"


def name_of(url: str) -> str:
    """The last part of its path as people read it, or else its host."""
    parts = urlsplit(url)
    return one_line(unquote(parts.path.rstrip("/").rpartition("/")[2]), _LONGEST_NAME) or parts.netloc


def is_random_token(value: str) -> bool:
    """Not a number, a date or a name such as opening-keynote-2026."""
    if len(value) < _SHORTEST_TOKEN or not value.isascii():
        return False
    return bool(_UUID.fullmatch(value)) or not all(map(_WORD_OR_NUMBER.fullmatch, re.split(r"[\W_]+", value)))


def _with_encoded_query(reference: str, encoding: str) -> str:
    """The URL standard encodes a query in the page's encoding, and a character that it lacks as &#123;."""
    path, mark, query = reference.partition("#")[0].partition("?")
    return path + mark + _NOT_ASCII.sub(lambda run: quote(run[0], "@", encoding, "xmlcharrefreplace"), query)


def _identifying_part(query: str, url: str) -> str:
    """Some sites part their pairs with semicolons."""
    kept = ([pair for pair in part.split(";") if not _is_ignored(pair, url)] for part in query.split("&"))
    return without_secrets("&".join(";".join(pairs) for pairs in kept if pairs))


def _without_a_secret(pair: re.Match[str]) -> str:
    key, value = pair.groups()
    is_secret = actions.is_anti_forgery_key(key) or _is_a_session(f"{key}={value}")
    return pair[0].removesuffix(value) if is_secret else pair[0]


def _is_ignored(pair: str, url: str) -> bool:
    if pair[:5].lower() == "cfid=":  # ColdFusion's session id is a plain counter, so it counts only beside its token.
        return "cftoken=" in url.lower()
    return _is_a_session(pair) or _TRACKING_PAIR.fullmatch(pair) is not None


def _is_a_session(pair: str) -> bool:
    if ambiguous := _AMBIGUOUS_PAIR.fullmatch(pair):
        return not ambiguous[1] or is_random_token(unquote(ambiguous[1]))
    return _SESSION_PAIR.fullmatch(pair) is not None


def _respell(match: re.Match[str]) -> str:
    """Spells escapes as RFC 3986 asks, which is also how urllib3 sends them."""
    text = match[0]
    if len(text) == 1:
        return quote(text, safe="")
    character = chr(int(text[1:], 16))
    return character if character in _UNRESERVED else text.upper()
