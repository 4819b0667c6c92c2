"""Checks of single values that users type. Each returns the value as it is kept, or raises ValueError."""

import os
import re
from pathlib import Path
from typing import Any

from pydantic import SecretStr, TypeAdapter, ValidationError, ValidationInfo
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from sitedex import urls
from sitedex.inputs.buckets import names_a_store, object_url
from sitedex.inputs.folders import file_url, looks_local, path_in
from sitedex.inputs.user_code import UserFunction

SITE_NAME = "[a-z0-9_-]{1,100}"

_BUILT_IN_FILTERS = (
    *("site", "content_type", "file_type", "language", "tag", "keyword"),
    *("url_prefix", "published_from", "published_to", "near"),
)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[!-~][ -~]*")


def web_url(text: str) -> str:
    text = text.strip()
    if re.match(r"[^/]*//[^/?#]*@", text):
        raise ValueError("a URL may not hold credentials; use headers or conn_id")
    url = urls.normalise(text) if text.lower().startswith(urls.WEB_SCHEMES) else None
    if url is None:
        raise ValueError(f"{text[:100]!r} is not a web address such as https://example.org/")
    if len(url) > urls.MAX_URL_LENGTH:
        raise ValueError(f"{url[:60]}… is longer than {urls.MAX_URL_LENGTH} characters")
    return url


def host(text: str) -> str:
    """A host's name, with its port unless that is the default. It may be written as the URL of its root."""
    url = web_url(text if "//" in text else f"https://{text.strip()}")
    if "*" in text or url != f"{urls.origin_of(url)}/":
        raise ValueError(f"{text[:100]!r} is not one host, such as cdn.example.org or api.example.org:8443")
    return urls.host_of(url)


def page_url(text: str) -> str:
    """As `web_url`, but with the route of a single-page app."""
    return web_url(text) + urls.route_of(text)


def beside_the_sites_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return (folder / path.expanduser()).absolute()


def start_url(text: str, relative_to: Path = Path()) -> str:
    """A web address, a store's prefix, or the file: URL of a folder. A missing folder may be mounted later."""
    text = text.strip()
    if names_a_store(text):
        if "?" in text:
            raise ValueError("a signature goes in the Connection that conn_id names; write a prefix's own ? as %3F")
        return object_url(text).removesuffix("/") + "/"
    path = relative_to / path_in(text)
    if not looks_local(text) and ("://" in text or not text or not os.path.isdir(path)):  # noqa: PTH112
        return web_url(text)
    if os.path.isfile(path):  # noqa: PTH113 - unlike Path's methods, these raise nothing.
        raise ValueError(f"{text!r} is a file; give its folder")
    return file_url(path).rstrip("/") + "/"


def start_url_of_a_site(text: str, info: ValidationInfo) -> str:
    url = start_url(text, beside_the_sites_file(Path(), info))
    keeps_route = (info.data or {}).get("render", "never") != "never" and url.startswith(urls.WEB_SCHEMES)
    return page_url(text) if keeps_route else url


def pinned_url(text: str) -> str:
    if names_a_store(text):
        return object_url(text)
    return file_url(path_in(text)) if text.lower().startswith("file:") else web_url(text)


def phrase(text: str, *, longest: int = 100) -> str:
    if not re.search(r"[^\W_]", text) or len(text) > longest or "\0" in text:
        raise ValueError(f"{text[:100]!r} is not a word or a phrase of up to {longest:,} characters")
    return " ".join(text.split())


def selector(text: str) -> str:
    try:
        LexborHTMLParser("").css(text)
    except SelectolaxError:
        raise ValueError(f"{text!r} is not a CSS selector") from None
    return text


def pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression ({error})") from None
    return text


def checked_site_name(text: str) -> str:
    if not re.fullmatch(SITE_NAME, text):
        raise ValueError(f"{text!r} is not a site name: use up to 100 lower-case letters, digits, - and _")
    return text


def import_path(text: str) -> str:
    if not all(part.isidentifier() for part in text.replace(":", ".", 1).split(".")):
        raise ValueError(f"{text[:100]!r} is not an import path such as alerts.tell_the_team")
    return text


def user_function(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, dict) and value.keys() == {"path", "folder"}:  # The defaults, when a site is made from them.
        return value
    if not (isinstance(value, str) and re.search("[.:]", import_path(value))):
        raise ValueError("it is the import path of a function, with its module, such as rules.add_version")
    return UserFunction(value, beside_the_sites_file(Path(), info))


def field_name(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,99}", text):
        raise ValueError(f"{text[:100]!r} is not a field's name: use up to 100 letters, digits, _, - and .")
    if text in _BUILT_IN_FILTERS:
        raise ValueError(f"{text!r} is a built-in filter or facet: give the field another name")
    return text


def pattern_with_one_group(text: str) -> str:
    if re.compile(pattern(text)).groups != 1:
        raise ValueError(f"{text!r} needs exactly one group in parentheses, which is the value")
    return text


def json_path(text: str) -> str:
    if not re.fullmatch(r"[^\s.\[\]$*]+(\.[^\s.\[\]$*]+)*", text):
        raise ValueError(f"{text!r} is not a path of keys such as offers.price, or offers.0.price")
    return text


def ocr_languages(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return value
    try:
        return ("eng",) if TypeAdapter(bool).validate_python(value) else ()
    except ValidationError:
        return re.split(r"\s*[+,]\s*", str(value))  # Tesseract's own command line has eng+deu.


def ocr_language(text: str) -> str:
    if not re.fullmatch(r"(script/)?\w{3,50}", text, re.ASCII):
        raise ValueError(f"{text[:100]!r} is not one of Tesseract's languages, such as eng, deu or chi_sim")
    return text


def language(value: str) -> str:
    code = value.lower()
    if not re.fullmatch("auto|[a-z]{2}", code):
        raise ValueError(f"{value!r} is neither auto nor an ISO 639-1 code such as en")
    return code


def header_value(text: str) -> str:
    if not _HEADER_VALUE.fullmatch(text):
        raise ValueError("a header's value is one line of printable ASCII")
    return text


def headers(given: dict[str, SecretStr]) -> dict[str, SecretStr]:
    for name, value in given.items():
        if not _HEADER_NAME.fullmatch(name):
            raise ValueError("a header's name is one word, such as X-Api-Key")
        header_value(value.get_secret_value())
    return given


def proxy(address: SecretStr) -> SecretStr:
    text = address.get_secret_value()
    if not (text.lower().startswith(urls.WEB_SCHEMES) and urls.resolve(text)):
        raise ValueError("a proxy is an address such as http://proxy.example.org:3128")
    return address


def embedding_model(text: str, info: ValidationInfo) -> str:
    """A folder becomes an absolute path. Anything else is a name, for a service or for the Hugging Face Hub."""
    folder = beside_the_sites_file(Path(text), info)
    is_folder = not info.data.get("url") and (looks_local(text) or os.path.isdir(folder))  # noqa: PTH112
    return str(folder) if is_folder else text


def embeddings_or_false(value: Any) -> Any:
    """False lets a site turn off what `defaults` turns on."""
    if not isinstance(value, str | bool):
        return value
    if str(value).lower() not in ("false", "no", "off"):
        raise ValueError("it is false, or settings such as {model: Xenova/all-MiniLM-L6-v2}")
    return None


def as_tuple(value: Any) -> Any:
    """Accepts a single value in place of a list of one."""
    return value if isinstance(value, list | tuple) else (value,)
