"""Describes the problem with one URL of the link report, in a sentence without sitedex's codes."""

from http import HTTPStatus

from pydantic import ByteSize
from sqlalchemy import RowMapping

from sitedex.reasons import Reason

_FAILURES = {
    Reason.NOT_FOUND: "It does not exist",
    Reason.SOFT_404: "It shows the site's “page not found” message",
    Reason.REDIRECT_LOOP: "It redirects in a circle",
    Reason.BAD_REDIRECT: "It redirects to something that is not a web address",
    Reason.BOT_CHALLENGE: "The server asks visitors to prove that they are human",
    Reason.TIMEOUT: "The server took too long to answer",
    Reason.CONNECTION_ERROR: "The server could not be reached",
    Reason.TLS_ERROR: "No secure connection could be made",
    Reason.HOST_DOWN: "The server had stopped answering",
    Reason.ROBOTS_UNREACHABLE: "The server could not be reached",
}
_REFUSALS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "The server does not accept this address",
    HTTPStatus.UNAUTHORIZED: "It needs a login",
    HTTPStatus.REQUEST_TIMEOUT: _FAILURES[Reason.TIMEOUT],
    HTTPStatus.TOO_MANY_REQUESTS: "The server limits how often it may be asked",
}
_NOT_CHECKED = {
    Reason.MAX_PAGES: "The limit on the number of pages was reached",
    Reason.MAX_DEPTH: "It is too many clicks away from the start page",
    Reason.ROBOTS_DISALLOWED: "robots.txt forbids it",
    Reason.ROBOTS_UNREACHABLE: "robots.txt gives an error, which forbids everything on its server",
    Reason.ACTION_LINK: "Opening it could change the site",
    Reason.LOGIN_LINK: "It logs in or out",
    Reason.OTHER_VIEW: "It is another view of a page, such as its history",
    Reason.FRUITLESS: "Other addresses like it worked, and showed nothing new",
    Reason.NOFOLLOW: "It is marked nofollow",
    Reason.OUT_OF_SCOPE: "It is outside the site",
    Reason.EXCLUDED: "It matches a pattern of addresses to leave out",
    Reason.TRAP: "It looks like one of an endless series of addresses",
    Reason.URL_TOO_LONG: "Its address is too long",
    Reason.REMOVED: "It was taken out of the index on request",
    Reason.PRIVATE_ADDRESS: "It is on a private network",
    Reason.FOLDER_UNAVAILABLE: "Its folder could not be read",
    Reason.FILE_UNREADABLE: "The file could not be opened",
    Reason.LOGIN_FAILED: "The check could not log in",
    Reason.BUDGET_SPENT: "A limit was reached",
}
_UNREADABLE = {
    "refresh": "It sends visitors on to another page, and only that one was read",
    Reason.LISTING: "It could not be read in full as a list of pages",
    Reason.LOGIN_PAGE: "It asks for a login, and the page behind that was not seen",
    Reason.BOT_CHALLENGE: _FAILURES[Reason.BOT_CHALLENGE],
    Reason.MAINTENANCE_PAGE: "It shows a maintenance notice",
    Reason.MASS_CHANGE: "It shows the same notice as many other pages",
    Reason.JAVASCRIPT_SHELL: "It is empty until its scripts run",
    Reason.SCRIPT_FAILED: "One of its scripts failed",
    Reason.DATA_MISSING: "Its scripts asked for data that does not exist",
    Reason.TEMPORARY_REDIRECT: "A script sends visitors on to another site",
    Reason.TOO_LARGE: "It is too large",
    Reason.NOINDEX: "It asks not to be indexed",
    Reason.ENCRYPTED: "It needs a password",
    Reason.NO_TEXT: "It has no text",
    Reason.DAMAGED: "It is damaged",
}


def sentence_for(row: RowMapping) -> str | None:
    match row["kind"]:
        case "broken" | "missing_asset" | "unreachable" | "blocked":
            return _failure(row)
        case "missing_fragment":
            return f"The page has no part named “{(row['final_url'] or row['url']).partition('#')[2]}”."
        case "malformed":
            return _malformed(row["url"])
        case "unreadable":
            return _with_facts(_UNREADABLE.get(row["detail"], "It could not be read"), row["cause"])
        case "redirect":
            return _redirect(row)
        case "external" if not row["unchecked_for"]:
            return _failure(row) if row["verdict"] else "It works."
        case "external":
            return "It was not checked."
        case "file" | "large" | "viewstate":
            return ", ".join(filter(None, [row.get("detail"), _size(row["size_bytes"])]))
    if row.get("unchecked_for"):
        return _with_facts(_NOT_CHECKED.get(row["reason"], "It was still waiting for its turn"), row["cause"])
    return None


def _failure(row: RowMapping) -> str:
    status = row["http_status"] or 0
    if row["reason"] != Reason.HTTP_ERROR:
        words = _FAILURES[row["reason"]]
    elif 500 <= status < 600:
        words = "The server has a fault"
    else:
        words = _REFUSALS.get(status, "The server refused to show it")
    return _with_facts(words, f"error {status}" if status >= 400 else row["cause"])


def _malformed(href: str) -> str:
    if href.lower().startswith("file:"):
        return "It names a file on its author's computer, which visitors cannot open."
    return "A browser cannot make an address of this." if href else "The link has no address."


def _redirect(row: RowMapping) -> str:
    match row["http_status"]:
        case None:
            words = "It sends visitors on"
        case HTTPStatus.MOVED_PERMANENTLY | HTTPStatus.PERMANENT_REDIRECT as status:
            words = f"It has moved for good (redirect {status})"
        case status:
            words = f"It has moved for the time being (redirect {status})"
    steps = len(row["redirects"])
    return f"{words}, in {steps} steps." if steps > 1 else f"{words}."


def _with_facts(words: str, facts: str | None) -> str:
    return f"{words} ({facts})." if facts else f"{words}."


def _size(size_bytes: int | None) -> str | None:
    return None if size_bytes is None else ByteSize(size_bytes).human_readable(decimal=True, separator=" ")
