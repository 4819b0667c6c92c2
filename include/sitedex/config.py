"""The settings and their defaults."""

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
    model_validator,
)

from sitedex import urls, validators
from sitedex.cores import usable_cores
from sitedex.inputs.buckets import Bucket, names_a_store
from sitedex.inputs.folders import LocalFolder
from sitedex.inputs.user_code import UserFunction

MAX_REDIRECTS = 20
MAX_LINKS_ON_A_PAGE = 50_000
MAX_REJECTED_ENTRIES = 10_000  # For each site, from sitemaps, feeds and folders. Further ones get no row.
MAX_REJECTED_LINKS = 2_000  # The same for the links of one page.
MAX_HOST_PAUSE = 300.0
MAX_RETRY_DELAY = 600.0
MAX_CHECKED_PLACE = 50  # How far down the results a check looks.
LEASE_SECONDS = 20.0
BRAKE_MINIMUM = 10  # This many documents may always be removed, whatever their share of the site.

Listed = BeforeValidator(validators.as_tuple)
WebUrl = Annotated[str, AfterValidator(validators.web_url)]
SiteName = Annotated[str, AfterValidator(validators.checked_site_name)]
Selector = Annotated[str, AfterValidator(validators.selector)]
Pattern = Annotated[str, AfterValidator(validators.pattern)]
Patterns = Annotated[tuple[Pattern, ...], Listed]
Phrase = Annotated[str, AfterValidator(validators.phrase)]
Sentence = Annotated[str, AfterValidator(lambda text: validators.phrase(text, longest=1000))]
Words = Annotated[tuple[str, ...], Listed]
LocalPath = Annotated[Path, AfterValidator(validators.beside_the_sites_file)]
Network = Annotated[IPvAnyNetwork, BeforeValidator(lambda text: ip_network(str(text), strict=False))]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
        defer_build=True,  # Parser processes read settings, but never validate them.
    )


class FieldSource(Settings):
    meta: str | None = None
    css: Selector | None = None
    attribute: str | None = None
    json_ld: Annotated[str, AfterValidator(validators.json_path)] | None = None
    url: Annotated[str, AfterValidator(validators.pattern_with_one_group)] | None = None
    many: bool = False

    @model_validator(mode="before")
    @classmethod
    def _has_one_source(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("a field has a source, such as {meta: NAME} or {css: SELECTOR}")
        if given.keys() <= cls.model_fields.keys():  # Otherwise the unknown key is reported instead.
            if sum(bool(given.get(key)) for key in ("meta", "css", "json_ld", "url")) != 1:
                raise ValueError("a field has exactly one of meta, css, json_ld and url")
            if given.get("attribute") and not given.get("css"):
                raise ValueError("attribute goes with css")
        return given


class ExtractSettings(Settings):
    content_selector: Selector | None = None
    remove_selectors: Annotated[tuple[Selector, ...], Listed] = ()
    fields: dict[Annotated[str, AfterValidator(validators.field_name)], FieldSource] = Field({}, max_length=100)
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
    model: Annotated[str, Field(min_length=1), AfterValidator(validators.embedding_model)]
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
    url: Annotated[str, AfterValidator(validators.page_url)] | None = None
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


class Check(Settings):
    query: Sentence
    url: Annotated[Pattern, Field(min_length=1)] | None = None
    text: Sentence | None = None
    top: int = Field(3, ge=1, le=MAX_CHECKED_PLACE)

    @property
    def expected(self) -> str:
        parts = self.url and f"a URL that matches {self.url}", self.text and f'a passage with "{self.text}"'
        return " and ".join(filter(None, parts))

    @model_validator(mode="before")
    @classmethod
    def _is_a_mapping(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("a check looks like {query: WORDS, url: PATTERN}")
        return given

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if not (self.url or self.text):
            raise ValueError(f"the check of {self.query[:100]!r} needs a url, a text, or both")
        return self


class Defaults(Settings):
    """The settings that are allowed under `defaults`: everything but a site's identity and its credentials."""

    schedule: str | None = None
    pool: str | None = None
    queue: str | None = None
    task_retries: int = Field(3, ge=0)
    on_failure: Annotated[tuple[Annotated[str, AfterValidator(validators.import_path)], ...], Listed] = ()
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
    respect_noindex: bool | None = None
    delay: float = Field(0.25, ge=0, le=3600)
    concurrency: int = Field(4, ge=1, le=64)
    fetch_retries: int = Field(3, ge=0, le=20)
    fetch_retry_delay: float = Field(5, ge=0)
    request_timeout: float = Field(60, gt=0, le=3600)
    max_bytes: ByteSize = Field(ByteSize(50_000_000), gt=0, le=500_000_000)
    user_agent: Annotated[str, AfterValidator(validators.header_value)] = f"sitedex/{version('sitedex')}"
    proxy: Annotated[SecretStr, AfterValidator(validators.proxy)] | None = None
    ca_bundle: LocalPath | None = None
    allowed_networks: Annotated[tuple[Network, ...], Listed] = ()
    check_external_links: bool = False
    check_assets: bool = False

    render: Literal["never", "auto", "always"] = "never"
    render_wait_for: Selector | None = None
    render_exclude: Patterns = ()

    parser_processes: int = Field(default_factory=usable_cores, ge=1, le=64)
    parser_timeout: float = Field(120, gt=0)
    parser_memory: ByteSize = Field(ByteSize(2_000_000_000), ge=250_000_000)
    language: Annotated[str, AfterValidator(validators.language)] = "auto"
    extract: ExtractSettings = ExtractSettings()
    ocr: Annotated[
        tuple[Annotated[str, AfterValidator(validators.ocr_language)], ...], BeforeValidator(validators.ocr_languages)
    ] = ()
    transform: Annotated[UserFunction, BeforeValidator(validators.user_function)] | None = None
    clean: CleanSettings = CleanSettings()
    fold_duplicates: bool = True
    synonyms: tuple[Annotated[tuple[Phrase, ...], Field(min_length=2)], ...] = ()
    boosts: dict[Pattern, Annotated[float, Field(ge=0.001, le=1000)]] = {}
    pins: dict[Phrase, Annotated[tuple[Annotated[str, AfterValidator(validators.pinned_url)], ...], Listed]] = {}
    near_duplicates: bool = False
    keep_raw: bool = False
    embeddings: Annotated[EmbeddingSettings | None, BeforeValidator(validators.embeddings_or_false)] = None

    @property
    def renders(self) -> bool:
        return self.render != "never"

    @property
    def obeys_page_directives(self) -> bool:
        """Whether a page's own noindex and nofollow count."""
        return self.respect_robots if self.respect_noindex is None else self.respect_noindex

    @property
    def robots_name(self) -> str:
        return re.split(r"[/\s]", self.user_agent)[0].lower()


class Site(Defaults):
    name: SiteName
    start_urls: Annotated[tuple[Annotated[str, AfterValidator(validators.start_url_of_a_site)], ...], Listed] = ()
    base_url: WebUrl | None = None
    headers: Annotated[dict[str, SecretStr], AfterValidator(validators.headers)] = {}
    conn_id: str | None = None
    login: LoginSettings | None = None
    client_cert: LocalPath | None = None
    client_key: LocalPath | None = None
    render_hosts: Annotated[tuple[Annotated[str, AfterValidator(validators.host)], ...], Listed] = ()
    checks: Annotated[tuple[Check, ...], Listed] = ()

    @cached_property
    def start_hosts(self) -> frozenset[str]:
        return frozenset(map(urls.host_of, self.start_urls))

    @cached_property
    def start_origins(self) -> tuple[str, ...]:
        return tuple(sorted(set(map(urls.origin_of, self.web_start_urls))))

    @property
    def has_credentials(self) -> bool:
        """Any header counts as a credential, unless it only chooses a language or a format."""
        return bool(self.web_conn_id or self.client_cert) or any(
            not name.lower().startswith("accept") for name in self.headers
        )

    @property
    def web_conn_id(self) -> str | None:
        """None for a site with a bucket. Its Connection holds the store's keys, which no web server may see."""
        return None if self.buckets else self.conn_id

    @property
    def has_a_cookie(self) -> bool:
        return "cookie" in map(str.lower, self.headers)

    @cached_property
    def web_start_urls(self) -> tuple[str, ...]:
        return tuple(url for url in self.start_urls if url.startswith(urls.WEB_SCHEMES))

    @cached_property
    def folders(self) -> tuple[LocalFolder | Bucket, ...]:
        public = self.base_url and self.base_url.partition("?")[0].rstrip("/") + "/"
        own_urls = (url for url in self.start_urls if not url.startswith(urls.WEB_SCHEMES))
        return tuple((Bucket if names_a_store(url) else LocalFolder)(url, public or url) for url in own_urls)

    @cached_property
    def buckets(self) -> tuple[Bucket, ...]:
        return tuple(folder for folder in self.folders if isinstance(folder, Bucket))

    @cached_property
    def entry_urls(self) -> tuple[str, ...]:
        """The start URLs as they are indexed, which for a folder may be its public address."""
        return self.web_start_urls + tuple(folder.url for folder in self.folders)

    def folder_of(self, url: str) -> LocalFolder | Bucket | None:
        """The start folder that holds the URL. If several do, the innermost."""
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
    def _connection_has_one_use(self) -> Self:
        if self.conn_id and len({bucket.kind for bucket in self.buckets}) + bool(self.login) > 1:
            raise ValueError("conn_id is for one store or one login, so give each a site of its own")
        return self

    @model_validator(mode="after")
    def _key_has_its_certificate(self) -> Self:
        if self.client_key and not self.client_cert:
            raise ValueError("client_key needs client_cert")
        return self
