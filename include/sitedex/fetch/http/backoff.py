"""When to try again, and how long to pause a host."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from sitedex.config import MAX_HOST_PAUSE, MAX_RETRY_DELAY, Site
from sitedex.reasons import Reason, Rejected

ASKS_FOR_A_PAUSE = {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE}
_TRANSIENT_STATUSES = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_EARLY, HTTPStatus.TOO_MANY_REQUESTS}
_TRANSIENT_REASONS = {
    Reason.TIMEOUT,
    Reason.CONNECTION_ERROR,
    Reason.ROBOTS_UNREACHABLE,
    Reason.HOST_DOWN,
    Reason.SCRIPT_FAILED,
    Reason.BROWSER_CRASH,
}


def is_transient(reason: Reason | None, http_status: int | None) -> bool:
    if reason is Reason.HTTP_ERROR and http_status:
        return http_status >= HTTPStatus.INTERNAL_SERVER_ERROR or http_status in _TRANSIENT_STATUSES
    return reason in _TRANSIENT_REASONS


def is_transient_error(error: BaseException) -> bool:
    return isinstance(error, Rejected) and is_transient(error.reason, None)


def retry_delay(site: Site, earlier_failures: int) -> float:
    return min(site.fetch_retry_delay * 2.0 ** min(earlier_failures, 32), MAX_RETRY_DELAY)


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, up to the cap. None if it is absent or malformed."""
    text = (header or "").strip()
    try:
        if text.replace(".", "", 1).isdecimal():
            seconds = float(text)
        else:
            moment = parsedate_to_datetime(text)
            seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, 0), MAX_HOST_PAUSE)
