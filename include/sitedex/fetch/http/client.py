"""Polite requests: each waits for its turn, and a failing host is paused or given up."""

import math
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from http import HTTPStatus
from queue import SimpleQueue

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http import backoff
from sitedex.fetch.http.memo import memoized
from sitedex.fetch.http.politeness import Politeness
from sitedex.fetch.http.transport import Request, Response, Transport
from sitedex.reasons import Reason, Rejected

FAILURES_BEFORE_HEALTH_CHECK = 8
SAMPLED_URLS = 3
UNAVAILABLE = backoff.ASKS_FOR_A_PAUSE | {HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT}


class PoliteClient:
    def __init__(self, site: Site, transport: Transport, politeness: Politeness) -> None:
        self._site = site
        self._transport = transport
        self._politeness = politeness
        self._failures_in_a_row: Counter[str] = Counter()
        longest_retry_delay = backoff.retry_delay(site, site.fetch_retries)
        self._is_down = memoized(
            self._home_page_fails,
            lambda request: urls.origin_of(request.url),
            lambda is_down: longest_retry_delay if is_down else 0,
        )
        self._cause_to_give_up = memoized(
            self._last_try, lambda request: urls.host_of(request.url), lambda cause: math.inf if cause else 0
        )
        self._given_up: SimpleQueue[tuple[str, str]] = SimpleQueue()
        self._to_sample: SimpleQueue[str] = SimpleQueue()
        self._refusals_for_a_sample = site.concurrency + SAMPLED_URLS  # Waiting requests go first.
        self._most_refusals: dict[str, float] = {}  # For each sampled host, the count after which it gets a last try.

    def get(self, request: Request) -> Response:
        """After many failures it checks the host's start page. A dead host would otherwise cost a time-out per URL."""
        if cause := self._cause_to_give_up(request):
            raise Rejected(Reason.HOST_DOWN, cause)
        if self._needs_health_check(urls.origin_of(request.url)) and self._is_down(request):
            raise Rejected(Reason.HOST_DOWN)
        return self._request(request)

    def newly_given_up(self) -> Iterator[tuple[str, str]]:
        """The hosts that this run no longer waits for, each with the cause."""
        while not self._given_up.empty():
            yield self._given_up.get()

    def hosts_to_sample(self) -> Iterator[str]:
        """The hosts that keep asking for a pause. Only a part of the site may be down, so other URLs are tried."""
        while not self._to_sample.empty():
            yield (host := self._to_sample.get())
            if host in self._most_refusals:
                self._most_refusals[host] = self._politeness.refusals(host) + self._refusals_for_a_sample

    def _last_try(self, request: Request) -> str | None:
        """Tries a host that keeps asking for a pause once more. Returns why it is given up, or None if it is not."""
        host = urls.host_of(request.url)
        if not self._politeness.keeps_refusing(host):
            return None
        awaits_robots = _is_robots(request.url) and self._site.respect_robots  # No other URL may come before it.
        most = self._most_refusals.get(host, self._site.fetch_retries + self._refusals_for_a_sample)
        is_last_chance = self._politeness.refusals(host) > most
        home = None if awaits_robots or is_last_chance else self._start_url_on_origin_of(request.url)
        if (failure := self._failure_of(request, home or request.url)) is None:
            return None
        cause = f"it kept asking for a pause; at last: {failure}"
        self._given_up.put((host, cause))
        return cause

    def _needs_health_check(self, origin: str) -> bool:
        return self._failures_in_a_row[origin] >= FAILURES_BEFORE_HEALTH_CHECK

    def _home_page_fails(self, request: Request) -> bool:
        home = self._start_url_on_origin_of(request.url) or urls.robots_of(request.url)
        return self._needs_health_check(urls.origin_of(request.url)) and self._failure_of(request, home) is not None

    def _start_url_on_origin_of(self, url: str) -> str | None:
        return next((start for start in self._site.start_urls if urls.origin_of(start) == urls.origin_of(url)), None)

    def _failure_of(self, request: Request, url: str) -> str | None:
        try:
            check = replace(request, url=url, max_bytes=0, method="GET", body=None)
            status = self._request(check, is_health_check=url != request.url).status
        except Rejected as rejection:
            return rejection.reason.meaning
        return f"HTTP {status}" if status in UNAVAILABLE else None

    def _request(self, request: Request, *, is_health_check: bool = False) -> Response:
        host, origin = urls.host_of(request.url), urls.origin_of(request.url)
        request.handle.is_queued = True
        with self._politeness.turn(host):
            request.handle.is_queued = False
            if request.handle.is_cancelled:
                raise CancelledError
            try:
                response = self._transport.get(request)
            except Rejected as rejection:
                self._failures_in_a_row[origin] += backoff.is_transient(rejection.reason, None)
                raise
            if response.status in UNAVAILABLE:
                self._failures_in_a_row[origin] += 1
                self._back_off(host, response, self._failures_in_a_row[origin])
            else:
                self._failures_in_a_row.pop(origin, None)
                # A cache may serve robots.txt and the start page while the site behind it is down.
                if not (is_health_check or _is_robots(request.url)):
                    self._most_refusals.pop(host, None)
                    self._politeness.note_response(host)
        return response

    def _back_off(self, host: str, response: Response, failures: int) -> None:
        asked = backoff.retry_after(response.header("Retry-After"))
        if asked is not None:
            self._politeness.note_refusal(host, asked)
        elif response.status in backoff.ASKS_FOR_A_PAUSE:
            # Concurrent requests that fail count as one round of failures.
            rounds = min((failures - 1) // self._site.concurrency, self._site.fetch_retries)
            self._politeness.note_refusal(host, backoff.retry_delay(self._site, rounds))
        if self._politeness.refusals(host) > self._site.fetch_retries and host not in self._most_refusals:
            self._most_refusals[host] = math.inf
            self._to_sample.put(host)


def _is_robots(url: str) -> bool:
    return url == urls.robots_of(url)
