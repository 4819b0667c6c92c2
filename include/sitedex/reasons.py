"""Every reason why a URL is not in the index, or was not refreshed."""

from enum import Enum, StrEnum, auto
from typing import Self


class Status(StrEnum):
    QUEUED = auto()
    INDEXED = auto()
    REDIRECTED = auto()
    DUPLICATE = auto()
    SKIPPED = auto()
    FAILED = auto()
    GONE = auto()
    WARNING = auto()  # In lineage only: the URL keeps its own status.


class Effect(Enum):
    """What a reason does to a document that is already in the index."""

    REMOVES = auto()  # The page is certainly gone or unwanted.
    KEEPS = auto()
    OUTAGE = auto()  # Keeps it, and counts towards failing the crawl.


REMOVES, KEEPS, OUTAGE = Effect
_, _, REDIRECTED, DUPLICATE, SKIPPED, FAILED, GONE, WARNING = Status


class Reason(StrEnum):
    status: Status
    effect: Effect
    meaning: str

    def __new__(cls, code: str, status: Status = FAILED, effect: Effect = KEEPS, meaning: str = "") -> Self:
        reason = str.__new__(cls, code)
        reason._value_ = code
        reason.status, reason.effect, reason.meaning = status, effect, meaning
        return reason

    def explain(self, http_status: int | None, detail: str | None) -> str:
        facts = ", ".join(filter(None, [f"HTTP {http_status}" if http_status and http_status >= 300 else None, detail]))
        return f"{self.meaning} ({facts})" if facts else self.meaning

    # Decided from the URL alone.
    OUT_OF_SCOPE = "out_of_scope", SKIPPED, REMOVES, "it lies outside the site's scope"
    EXCLUDED = "excluded", SKIPPED, REMOVES, "it matches one of the site's exclude patterns"
    MAX_DEPTH = "max_depth", SKIPPED, REMOVES, "it is more links away from a start URL than max_depth allows"
    MAX_PAGES = "max_pages", SKIPPED, KEEPS, "the crawl had already queued max_pages URLs"
    TRAP = "trap", SKIPPED, REMOVES, "it looks like one of an endless series of URLs"
    URL_TOO_LONG = "url_too_long", SKIPPED, REMOVES, "it is longer than a URL may be"
    LOGIN_LINK = "login_link", SKIPPED, KEEPS, "it is a link to log in or out, which could end the crawl's session"
    ACTION_LINK = "action_link", SKIPPED, REMOVES, "requesting it could change the site"
    OTHER_VIEW = "other_view", SKIPPED, REMOVES, "it is another view of a page, such as its history or a sorting"
    NOFOLLOW = "nofollow", SKIPPED, KEEPS, "only links marked nofollow lead to it"
    REMOVED = "removed", SKIPPED, REMOVES, "it was taken down with `sitedex remove`"

    # Decided while fetching.
    FRUITLESS = "fruitless", SKIPPED, KEEPS, "URLs of its kind kept giving no document and no new link"
    ROBOTS_DISALLOWED = "robots_disallowed", SKIPPED, REMOVES, "robots.txt disallows it"
    ROBOTS_UNREACHABLE = "robots_unreachable", FAILED, OUTAGE, "robots.txt could not be read, which allows nothing"
    PRIVATE_ADDRESS = "private_address", SKIPPED, KEEPS, "its address is not public, and the site does not trust it"
    CONNECTION_ERROR = "connection_error", FAILED, OUTAGE, "the server gave no answer"
    TLS_ERROR = "tls_error", FAILED, OUTAGE, "no secure connection could be made"
    TIMEOUT = "timeout", FAILED, OUTAGE, "the download took longer than request_timeout"
    HOST_DOWN = "host_down", FAILED, OUTAGE, "its host had stopped answering, so it was not requested"
    HTTP_ERROR = "http_error", FAILED, KEEPS, "the server answered with an error"
    NOT_FOUND = "not_found", GONE, REMOVES, "it does not exist"
    TOO_LARGE = "too_large", SKIPPED, KEEPS, "it is larger than the limit"
    MOVED = "moved", REDIRECTED, REMOVES, "it has moved for good"
    TEMPORARY_REDIRECT = "temporary_redirect", REDIRECTED, KEEPS, "it redirects for the time being"
    REDIRECT_LOOP = "redirect_loop", FAILED, KEEPS, "its redirects never end"
    BAD_REDIRECT = "bad_redirect", FAILED, KEEPS, "it redirects to something that is no web address"
    APP_REDIRECT = "app_redirect", REDIRECTED, KEEPS, "it redirects to a mail address or to an app"
    NOINDEX = "noindex", SKIPPED, REMOVES, "it asks not to be indexed"
    SOFT_404 = "soft_404", GONE, REMOVES, "it shows the page that its host shows for a made-up URL"
    LOGIN_PAGE = "login_page", FAILED, OUTAGE, "it asks for a login"
    LOGIN_FAILED = "login_failed", FAILED, OUTAGE, "the login had failed, so it was not requested"
    BOT_CHALLENGE = "bot_challenge", FAILED, OUTAGE, "it asks for proof that the visitor is human"
    MAINTENANCE_PAGE = "maintenance_page", FAILED, OUTAGE, "it now shows a maintenance notice"
    MASS_CHANGE = "mass_change", FAILED, OUTAGE, "it is one of many different pages that now show the same text"
    JAVASCRIPT_SHELL = "javascript_shell", SKIPPED, KEEPS, "it is empty until its scripts run, which needs `render`"
    SCRIPT_FAILED = "script_failed", FAILED, OUTAGE, "one of its scripts, or a request that they made, failed"
    DATA_MISSING = "data_missing", FAILED, KEEPS, "its scripts asked for data that does not exist"
    BROWSER_CRASH = "browser_crash", FAILED, OUTAGE, "the browser crashed while it was loading"
    LISTING = "listing", SKIPPED, REMOVES, "it is a sitemap, a feed or a folder, which is read for its URLs alone"
    FOLDER_UNAVAILABLE = "folder_unavailable", FAILED, OUTAGE, "its folder is missing or empty, or cannot be listed"
    FILE_UNREADABLE = "file_unreadable", FAILED, OUTAGE, "the file could not be opened"
    ARCHIVED = "archived", SKIPPED, KEEPS, "its store has archived it, so it cannot be read until it is restored"
    OUTDATED = "outdated", SKIPPED, REMOVES, "it was replaced and then archived, so its new text cannot be read"
    OFF_TOPIC = "off_topic", SKIPPED, KEEPS, "it is not about the topic"
    BUDGET_SPENT = "budget_spent", SKIPPED, KEEPS, "the topic crawl had reached one of its limits"
    SUPERSEDED = "superseded", SKIPPED, REMOVES, "it is no longer among the results of any topic"

    # Decided from the content.
    UNSUPPORTED_TYPE = "unsupported_type", SKIPPED, KEEPS, "sitedex cannot read this type of file"
    ENCRYPTED = "encrypted", SKIPPED, REMOVES, "it needs a password"
    EMPTY = "empty", SKIPPED, KEEPS, "it has no bytes"
    NO_TEXT = "no_text", SKIPPED, KEEPS, "it holds no text"
    DAMAGED = "damaged", FAILED, KEEPS, "it is damaged"
    PARSER_TIMEOUT = "parser_timeout", FAILED, KEEPS, "reading it took longer than parser_timeout"
    PARSER_MEMORY = "parser_memory", FAILED, KEEPS, "reading it took more memory than parser_memory"
    PARSER_CRASH = "parser_crash", FAILED, KEEPS, "its parser crashed"
    LEFT_OUT = "left_out", SKIPPED, REMOVES, "the site's transform left it out"
    TRANSFORM_FAILED = "transform_failed", FAILED, KEEPS, "the site's transform failed on it"
    TEXT_LOSS = "text_loss", FAILED, KEEPS, "it would lose text, in a crawl where many pages would lose much"
    DUPLICATE = "duplicate", DUPLICATE, REMOVES, "another URL has the same text"
    NEAR_DUPLICATE = "near_duplicate", Status.DUPLICATE, REMOVES, "another URL has nearly the same text"
    TWIN = "twin", Status.DUPLICATE, REMOVES, "its address is indexed with another scheme, or with or without www."
    NOT_STORABLE = "not_storable", FAILED, KEEPS, "PostgreSQL refused it"
    INTERNAL_ERROR = "internal_error", FAILED, KEEPS, "sitedex itself failed on it"
    WORKER_LOST = "worker_lost", FAILED, KEEPS, "three workers in a row ended while they held it"

    # Warnings, which are recorded with `Event.warning`.
    TOO_MANY_LINKS = "too_many_links", WARNING, KEEPS, "the links after its first 50,000 were not followed"
    TOO_MANY_REJECTED = "too_many_rejected", WARNING, KEEPS, "some of the rejected URLs that it names were only counted"
    FOLDER_UNLISTABLE = "folder_unlistable", WARNING, KEEPS, "the folder could not be listed, so new files are missed"
    REQUEST_REFUSED = "request_refused", WARNING, KEEPS, "a request of its scripts was refused, so text may be missing"
    TEXT_CUT = "text_cut", WARNING, KEEPS, "its text is longer than the limit, so its end cannot be found"
    NOT_EMBEDDED = "not_embedded", WARNING, KEEPS, "some of its passages got no vector, so only their words find them"


# With these reasons, as with HTTP 401 and 403, a page refuses text that it once gave. One refusal may be a glitch, so
# the document is removed only after two crawls in a row, on an otherwise healthy site.
REFUSALS = (
    Reason.TOO_LARGE,
    Reason.TEMPORARY_REDIRECT,
    Reason.LOGIN_PAGE,
    Reason.JAVASCRIPT_SHELL,
    Reason.FILE_UNREADABLE,
    Reason.UNSUPPORTED_TYPE,
    Reason.EMPTY,
    Reason.NO_TEXT,
    Reason.DAMAGED,
    Reason.PARSER_TIMEOUT,
    Reason.PARSER_MEMORY,
    Reason.PARSER_CRASH,
)

# With these reasons, fetch settles a URL without a request for it.
NOT_REQUESTED = (
    Reason.FRUITLESS,
    Reason.ROBOTS_DISALLOWED,
    Reason.ROBOTS_UNREACHABLE,
    Reason.PRIVATE_ADDRESS,
    Reason.HOST_DOWN,
    Reason.LOGIN_FAILED,
)
# These begin a reason's detail, where the reason alone does not tell the reports enough.
AT_ROBOTS = "at robots.txt"  # It was that file's request that failed, so the URL itself got none.
PAST_LINKS = "past a page with other links"  # A refresh was followed, and the links of its page were not.


def reasons_with(effect: Effect) -> list[str]:
    return [reason.value for reason in Reason if reason.effect is effect]


class Rejected(Exception):
    """Stops the work on one URL, without affecting any other."""

    def __init__(self, reason: Reason, detail: str | None = None) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
