"""The settings and their defaults."""

import os
import re
from functools import cached_property
from importlib.metadata import version
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    SecretStr,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from sitedex import urls
from sitedex.inputs.folders import FILE_SCHEME, Folder, file_url, looks_local, path_in
from sitedex.inputs.user_code import UserFunction

MAX_REDIRECTS = 20
MAX_LINKS_ON_A_PAGE = 50_000
MAX_REJECTED_ENTRIES = 10_000  # Of a site's sitemaps, feeds and folders. More are counted, but get no row.
MAX_REJECTED_LINKS = 2_000  # The same for the links of one page.
MAX_HOST_PAUSE = 300.0
MAX_RETRY_DELAY = 600.0
LEASE_SECONDS = 20.0
BRAKE_MINIMUM = 10  # This many documents may always be removed, whatever their share of the site.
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


def page_url(text: str) -> str:
    """As `web_url`, but with the route of a single-page app."""
    return web_url(text) + urls.route_of(text)


def _beside_the_sites_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return (folder / path.expanduser()).absolute()


def start_url(text: str, relative_to: Path = Path()) -> str:
    """A web address, or the file: URL of a folder. A missing folder is accepted: it may be mounted later."""
    text = text.strip()
    path = relative_to / path_in(text)
    if not looks_local(text) and ("://" in text or not text or not os.path.isdir(path)):  # noqa: PTH112
        return web_url(text)
    if os.path.isfile(path):  # noqa: PTH113 - unlike Path's methods, these raise nothing.
        raise ValueError(f"{text!r} is a file; give its folder")
    return file_url(path).rstrip("/") + "/"


def _start_url(text: str, info: ValidationInfo) -> str:
    url = start_url(text, _beside_the_sites_file(Path(), info))
    keeps_route = (info.data or {}).get("render", "never") != "never" and url.startswith(urls.WEB_SCHEMES)
    return page_url(text) if keeps_route else url


def _page_url(text: str) -> str:
    return file_url(path_in(text)) if text.lower().startswith("file:") else web_url(text)


def _phrase(text: str) -> str:
    if not re.search(r"[^\W_]", text) or len(text) > 100:
        raise ValueError(f"{text[:100]!r} is not a word or a phrase of up to 100 characters")
    return " ".join(text.split())


def _selector(text: str) -> str:
    try:
        LexborHTMLParser("").css(text)
    except SelectolaxError:
        raise ValueError(f"{text!r} is not a CSS selector") from None
    return text


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression ({error})") from None
    return text


def checked_site_name(text: str) -> str:
    if not re.fullmatch(SITE_NAME, text):
        raise ValueError(f"{text!r} is not a site name: use up to 100 lower-case letters, digits, - and _")
    return text


def _import_path(text: str) -> str:
    if not all(part.isidentifier() for part in text.replace(":", ".", 1).split(".")):
        raise ValueError(f"{text[:100]!r} is not an import path such as alerts.tell_the_team")
    return text


def _user_function(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, dict) and value.keys() == {"path", "folder"}:  # The defaults, when a site is made from them.
        return value
    if not (isinstance(value, str) and re.search("[.:]", _import_path(value))):
        raise ValueError("it is the import path of a function, with its module, such as rules.add_version")
    return UserFunction(value, _beside_the_sites_file(Path(), info))


def field_name(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,99}", text):
        raise ValueError(f"{text[:100]!r} is not a field's name: use up to 100 letters, digits, _, - and .")
    if text in _BUILT_IN_FILTERS:
        raise ValueError(f"{text!r} is a built-in filter or facet: give the field another name")
    return text


def _pattern_with_one_group(text: str) -> str:
    if re.compile(_pattern(text)).groups != 1:
        raise ValueError(f"{text!r} needs exactly one group in parentheses, which is the value")
    return text


def _json_path(text: str) -> str:
    if not re.fullmatch(r"[^\s.\[\]$*]+(\.[^\s.\[\]$*]+)*", text):
        raise ValueError(f"{text!r} is not a path of keys such as offers.price, or offers.0.price")
    return text


def _ocr_languages(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return value
    try:
        return ("eng",) if TypeAdapter(bool).validate_python(value) else ()
    except ValidationError:
        return re.split(r"\s*[+,]\s*", str(value))  # Tesseract's own command line has eng+deu.


def _ocr_language(text: str) -> str:
    if not re.fullmatch(r"(script/)?\w{3,50}", text, re.ASCII):
        raise ValueError(f"{text[:100]!r} is not one of Tesseract's languages, such as eng, deu or chi_sim")
    return text


def _language(value: str) -> str:
    code = value.lower()
    if not re.fullmatch("auto|[a-z]{2}", code):
        raise ValueError(f"{value!r} is neither auto nor an ISO 639-1 code such as en")
    return code


def _header_value(text: str) -> str:
    if not _HEADER_VALUE.fullmatch(text):
        raise ValueError("a header's value is one line of printable ASCII")
    return text


def _headers(headers: dict[str, SecretStr]) -> dict[str, SecretStr]:
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name):
            raise ValueError("a header's name is one word, such as X-Api-Key")
        _header_value(value.get_secret_value())
    return headers


def _proxy(address: SecretStr) -> SecretStr:
    text = address.get_secret_value()
    if not (text.lower().startswith(urls.WEB_SCHEMES) and urls.resolve(text)):
        raise ValueError("a proxy is an address such as http://proxy.example.org:3128")
    return address


def _model(text: str, info: ValidationInfo) -> str:
    """A folder becomes an absolute path. Anything else is a name, for a service or for the Hugging Face Hub."""
    folder = _beside_the_sites_file(Path(text), info)
    is_folder = not info.data.get("url") and (looks_local(text) or os.path.isdir(folder))  # noqa: PTH112
    return str(folder) if is_folder else text


def _embeddings_or_false(value: Any) -> Any:
    """False lets a site turn off what `defaults` turns on."""
    if not isinstance(value, str | bool):
        return value
    if str(value).lower() not in ("false", "no", "off"):
        raise ValueError("it is false, or settings such as {model: Xenova/all-MiniLM-L6-v2}")
    return None


def _as_tuple(value: Any) -> Any:
    """People write a list of one without the dash."""
    return value if isinstance(value, list | tuple) else (value,)


Listed = BeforeValidator(_as_tuple)
WebUrl = Annotated[str, AfterValidator(web_url)]
SiteName = Annotated[str, AfterValidator(checked_site_name)]
Selector = Annotated[str, AfterValidator(_selector)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Patterns = Annotated[tuple[Pattern, ...], Listed]
Phrase = Annotated[str, AfterValidator(_phrase)]
Words = Annotated[tuple[str, ...], Listed]
LocalPath = Annotated[Path, AfterValidator(_beside_the_sites_file)]
Network = Annotated[IPvAnyNetwork, BeforeValidator(lambda text: ip_network(str(text), strict=False))]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
        defer_build=True,  # A parser process reads settings, but validates none.
    )


class FieldSource(Settings):
    meta: str | None = None
    css: Selector | None = None
    attribute: str | None = None
    json_ld: Annotated[str, AfterValidator(_json_path)] | None = None
    url: Annotated[str, AfterValidator(_pattern_with_one_group)] | None = None
    many: bool = False

    @model_validator(mode="before")
    @classmethod
    def _has_one_source(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("a field has a source, such as {meta: NAME} or {css: SELECTOR}")
        if given.keys() <= cls.model_fields.keys():  # Else the unknown key is the better thing to report.
            if sum(bool(given.get(key)) for key in ("meta", "css", "json_ld", "url")) != 1:
                raise ValueError("a field has exactly one of meta, css, json_ld and url")
            if given.get("attribute") and not given.get("css"):
                raise ValueError("attribute goes with css")
        return given


class ExtractSettings(Settings):
    content_selector: Selector | None = None
    remove_selectors: Annotated[tuple[Selector, ...], Listed] = ()
    fields: dict[Annotated[str, AfterValidator(field_name)], FieldSource] = Field({}, max_length=100)
    main_text: Literal["auto", "trafilatura"] = "auto"

    @property
    def has_selectors(self) -> bool:
        return bool(self.content_selector or self.remove_selectors)


class CleanSettings(Settings):
    noise_words: bool = True
    numbers: bool = True
    swear_words: bool = True
    extra_noise_words: Words = ()
    extra_swear_words: Words = ()
    keep_words: Words = ()
    strict: bool = False


class EmbeddingSettings(Settings):
    url: WebUrl | None = None  # Of a service. Without it, the model runs here.
    model: Annotated[str, Field(min_length=1), AfterValidator(_model)]
    conn_id: str | None = None
    dimensions: int | None = Field(None, ge=1, le=16_000)
    query_prefix: str = ""
    passage_prefix: str = ""

    @model_validator(mode="after")
    def _only_a_service_has_its_options(self) -> Self:
        if not self.url and (self.conn_id or self.dimensions):
            raise ValueError("conn_id and dimensions are for a service, so they need its url")
        return self


class LoginSettings(Settings):
    url: Annotated[str, AfterValidator(page_url)] | None = None
    user_field: str | None = None
    password_field: str | None = None
    token_url: WebUrl | None = None
    scope: Words = ()
    fields: dict[str, SecretStr] = {}

    @property
    def address(self) -> str:
        return urls.without_route(self.url or self.token_url or "")

    @property
    def field_values(self) -> dict[str, str]:
        return {name: value.get_secret_value() for name, value in self.fields.items()}

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.url) == bool(self.token_url):
            raise ValueError("give either url, for a login form, or token_url, for OAuth 2")
        if self.url and self.scope:
            raise ValueError("scope goes with token_url")
        if self.token_url and (self.user_field or self.password_field):
            raise ValueError("user_field and password_field go with url")
        return self


class Defaults(Settings):
    """The settings that are allowed under `defaults`: everything but a site's identity and its credentials."""

    schedule: str | None = None
    pool: str | None = None
    queue: str | None = None
    task_retries: int = Field(3, ge=0)
    on_failure: Annotated[tuple[Annotated[str, AfterValidator(_import_path)], ...], Listed] = ()
    workers: int = Field(1, ge=1, le=64)
    max_run_minutes: float = Field(30, gt=0, le=24 * 60)  # A run reads robots.txt once, and may trust it for a day.

    include: Patterns = ()
    exclude: Patterns = ()
    sitemaps: Annotated[tuple[WebUrl, ...], Listed] = ()
    feeds: Annotated[tuple[WebUrl, ...], Listed] = ()
    max_depth: int = Field(20, ge=0)
    max_pages: int = Field(1_000_000, ge=1)
    recrawl: Literal["always", "adaptive"] = "always"
    max_recheck_days: float = Field(30, gt=0, le=3650)
    max_delete_share: float = Field(0.2, ge=0, le=1)

    respect_robots: bool = True
    delay: float = Field(0.25, ge=0, le=3600)
    concurrency: int = Field(4, ge=1, le=64)
    fetch_retries: int = Field(3, ge=0, le=20)
    fetch_retry_delay: float = Field(5, ge=0)
    request_timeout: float = Field(60, gt=0, le=3600)
    max_bytes: ByteSize = Field(ByteSize(50_000_000), gt=0, le=500_000_000)
    user_agent: Annotated[str, AfterValidator(_header_value)] = f"sitedex/{version('sitedex')}"
    proxy: Annotated[SecretStr, AfterValidator(_proxy)] | None = None
    ca_bundle: LocalPath | None = None
    allowed_networks: Annotated[tuple[Network, ...], Listed] = ()
    check_external_links: bool = False
    check_assets: bool = False

    render: Literal["never", "auto", "always"] = "never"
    render_wait_for: Selector | None = None
    render_exclude: Patterns = ()

    parser_processes: int = Field(2, ge=1, le=64)
    parser_timeout: float = Field(120, gt=0)
    parser_memory: ByteSize = Field(ByteSize(2_000_000_000), ge=250_000_000)
    language: Annotated[str, AfterValidator(_language)] = "auto"
    extract: ExtractSettings = ExtractSettings()
    ocr: Annotated[tuple[Annotated[str, AfterValidator(_ocr_language)], ...], BeforeValidator(_ocr_languages)] = ()
    transform: Annotated[UserFunction, BeforeValidator(_user_function)] | None = None
    clean: CleanSettings = CleanSettings()
    fold_duplicates: bool = True
    synonyms: tuple[Annotated[tuple[Phrase, ...], Field(min_length=2)], ...] = ()
    boosts: dict[Pattern, Annotated[float, Field(ge=0.001, le=1000)]] = {}
    pins: dict[Phrase, Annotated[tuple[Annotated[str, AfterValidator(_page_url)], ...], Listed]] = {}
    near_duplicates: bool = False
    keep_raw: bool = False
    embeddings: Annotated[EmbeddingSettings | None, BeforeValidator(_embeddings_or_false)] = None

    @property
    def renders(self) -> bool:
        return self.render != "never"

    @property
    def robots_name(self) -> str:
        return re.split(r"[/\s]", self.user_agent)[0].lower()


class Site(Defaults):
    name: SiteName
    start_urls: Annotated[tuple[Annotated[str, AfterValidator(_start_url)], ...], Listed] = ()
    base_url: WebUrl | None = None
    headers: Annotated[dict[str, SecretStr], AfterValidator(_headers)] = {}
    conn_id: str | None = None
    login: LoginSettings | None = None
    client_cert: LocalPath | None = None
    client_key: LocalPath | None = None

    @cached_property
    def start_hosts(self) -> frozenset[str]:
        return frozenset(map(urls.host_of, self.start_urls))

    @cached_property
    def web_start_urls(self) -> tuple[str, ...]:
        return tuple(url for url in self.start_urls if not url.startswith(FILE_SCHEME))

    @cached_property
    def folders(self) -> tuple[Folder, ...]:
        public = self.base_url and self.base_url.partition("?")[0].rstrip("/") + "/"
        return tuple(Folder(path_in(url), public or url) for url in self.start_urls if url.startswith(FILE_SCHEME))

    @cached_property
    def entry_urls(self) -> tuple[str, ...]:
        """The start URLs as they are indexed, which for a folder may be its public address."""
        return self.web_start_urls + tuple(folder.url for folder in self.folders)

    def folder_of(self, url: str) -> Folder | None:
        """The innermost, where one start folder lies in another."""
        holders = (folder for folder in self.folders if folder.holds(url))
        return max(holders, key=lambda folder: len(folder.url), default=None)

    @model_validator(mode="after")
    def _base_url_has_its_folder(self) -> Self:
        if self.base_url and len(self.folders) != 1:
            raise ValueError("base_url is the public address of one folder, so start_urls must name exactly one")
        return self

    @model_validator(mode="after")
    def _login_has_its_connection(self) -> Self:
        if self.login and not self.conn_id:
            raise ValueError("login needs conn_id, the Airflow Connection that holds the user's name and password")
        return self

    @model_validator(mode="after")
    def _key_has_its_certificate(self) -> Self:
        if self.client_key and not self.client_cert:
            raise ValueError("client_key needs client_cert")
        return self
