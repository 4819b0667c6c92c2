from datetime import UTC, datetime, timedelta

import pytest

from sitedex.config import MAX_HOST_PAUSE, MAX_RETRY_DELAY, Site
from sitedex.fetch.http import backoff
from sitedex.reasons import Reason


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        (" 7 ", 7),
        ("1.5", 1.5),
        ("9" * 400, MAX_HOST_PAUSE),
        ("Mon, 01 Jan 2001 00:00:00 GMT", 0),
        ("Fri, 31 Dec 9999 23:59:59 GMT", MAX_HOST_PAUSE),
        *((odd, None) for odd in (None, "", "-3", "nan", "soon", "²", "Mon, 41 Jan 2001 00:00:00 GMT")),
    ],
)
def test_retry_after(header, seconds):
    assert backoff.retry_after(header) == seconds


@pytest.mark.parametrize("form", ["%a, %d %b %Y %H:%M:%S GMT", "%A, %d-%b-%y %H:%M:%S GMT", "%a %b %d %H:%M:%S %Y"])
def test_retry_after_in_each_of_the_three_date_forms(form):
    assert 150 < backoff.retry_after((datetime.now(UTC) + timedelta(seconds=200)).strftime(form)) <= 200


def test_the_retry_delay_doubles_up_to_its_cap():
    site = Site(name="test", fetch_retry_delay=3)
    assert [backoff.retry_delay(site, failures) for failures in (0, 1, 2, 5000)] == [3, 6, 12, MAX_RETRY_DELAY]


def test_only_passing_failures_are_retried():
    statuses = (400, 401, 403, 408, 429, 500, 503)
    assert [status for status in statuses if backoff.is_transient(Reason.HTTP_ERROR, status)] == [408, 429, 500, 503]
    assert backoff.is_transient(Reason.TIMEOUT, None)
    assert not backoff.is_transient(Reason.TLS_ERROR, None)
