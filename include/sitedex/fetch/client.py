"""Polite requests: each waits for its turn, and a host in trouble is left alone."""

from collections import Counter
from dataclasses import replace
from http import HTTPStatus

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch import backoff
from sitedex.fetch.memo import Memo
from sitedex.fetch.politeness import Politeness
from sitedex.fetch.transport import Outgoing, Reply, Transport
from sitedex.reasons import Reason, Rejected

FAILURES_BEFORE_DOUBT = 8
_NO_SERVICE = backoff.ASKS_FOR_A_PAUSE | {HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT}


class Client:
    def __init__(self, site: Site, transport: Transport, politeness: Politeness) -> None:
        self._site = site
        self._transport = transport
        self._politeness = politeness
        self._failures_in_a_row: Counter[str] = Counter()
        longest_retry_delay = backoff.retry_delay(site, site.fetch_retries)
        self._is_down = Memo[bool](lifetime=lambda is_down: longest_retry_delay if is_down else 0)

    def get(self, outgoing: Outgoing) -> Reply:
        """Without the question to the home page, a dead host would cost a time-out for each URL and retry."""
        origin = urls.origin_of(outgoing.url)
        if self._is_in_doubt(origin) and self._is_down.get(origin, lambda: self._home_page_fails(outgoing)):
            raise Rejected(Reason.HOST_DOWN)
        return self._request(outgoing)

    def _is_in_doubt(self, origin: str) -> bool:
        return self._failures_in_a_row[origin] >= FAILURES_BEFORE_DOUBT

    def _home_page_fails(self, outgoing: Outgoing) -> bool:
        origin = urls.origin_of(outgoing.url)
        if not self._is_in_doubt(origin):
            return False
        home = next((url for url in self._site.start_urls if urls.origin_of(url) == origin), urls.robots_of(origin))
        try:
            return self._request(replace(outgoing, url=home, max_bytes=0)).status in _NO_SERVICE
        except Rejected:
            return True

    def _request(self, outgoing: Outgoing) -> Reply:
        host, origin = urls.host_of(outgoing.url), urls.origin_of(outgoing.url)
        with self._politeness.turn(host):
            try:
                reply = self._transport.get(outgoing)
            except Rejected as rejection:
                self._failures_in_a_row[origin] += backoff.may_pass(rejection.reason, None)
                raise
            if reply.status in _NO_SERVICE:
                self._failures_in_a_row[origin] += 1
                self._back_off(host, reply, self._failures_in_a_row[origin])
            else:
                self._failures_in_a_row.pop(origin, None)
        return reply

    def _back_off(self, host: str, reply: Reply, failures: int) -> None:
        asked = backoff.retry_after(reply.header("Retry-After"))
        if asked is not None:
            self._politeness.pause(host, asked)
        elif reply.status in backoff.ASKS_FOR_A_PAUSE:
            # Requests that were open together are one round of failures, not several.
            rounds = min((failures - 1) // self._site.concurrency, self._site.fetch_retries)
            self._politeness.pause(host, backoff.retry_delay(self._site, rounds))
