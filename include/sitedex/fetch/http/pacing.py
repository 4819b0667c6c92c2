"""Politeness for one process that makes a few requests, and has no database through which to share a host."""

import threading
import time

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.http import backoff
from sitedex.fetch.http.transport import Request, Response, Transport
from sitedex.reasons import Reason, Rejected


class PacedTransport(Transport):
    """Makes one request at a time, with the host's delay. A host that asks for a pause gets no further request."""

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self._turn = threading.Lock()
        self._crawl_delays: dict[str, float] = {}
        self._last_starts: dict[str, float] = {}
        self._resting_hosts: set[str] = set()

    def slow_down(self, host: str, crawl_delay: float) -> None:
        self._crawl_delays[host] = crawl_delay

    def get(self, request: Request) -> Response:
        host = urls.host_of(request.url)
        with self._turn:
            if host in self._resting_hosts:
                raise Rejected(Reason.HOST_DOWN, "it asked for a pause")
            if host in self._last_starts:
                delay = HostLimits.of_host(self._site, self._crawl_delays.get(host, 0)).delay
                time.sleep(max(0, self._last_starts[host] + delay - time.monotonic()))
            self._last_starts[host] = time.monotonic()
            response = super().get(request)
            if response.status in backoff.ASKS_FOR_A_PAUSE:
                self._resting_hosts.add(host)
        return response
