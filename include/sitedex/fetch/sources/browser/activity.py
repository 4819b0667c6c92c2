"""Follows a page's requests, to tell how long it has been loading and whether it still is."""

import asyncio
import re
import time
from collections import Counter
from contextlib import suppress

from playwright.async_api import Request

from sitedex.fetch.http.deadlines import RequestHandle

_AWAITED_TYPES = {"document", "script", "stylesheet", "xhr", "fetch"}
_CACHE_BUSTER = re.compile(r"(?<=[?=])(1\d{12}|0\.\d+)(?=&|$)")  # Date.now() or Math.random().
_REPEATS_OF_A_POLL = 3


class Activity:
    def __init__(self) -> None:
        self.handles: set[RequestHandle] = set()  # Of the requests that sitedex is making for the page.
        self.open_requests: set[Request] = set()  # Each stays open until its response has reached the page.
        self.requests_started = 0
        self._seconds = 0.0
        self._last_tick = time.monotonic()
        self._last_response = 0.0
        self._repeats: Counter[tuple[str, bytes | None]] = Counter()
        self._all_ended = asyncio.Event()

    @property
    def seconds(self) -> float:
        """The page's time so far. Waiting for a turn at a host is left out, or a long `delay` would use it up."""
        now = time.monotonic()
        if not any(handle.is_queued for handle in self.handles):
            self._seconds += now - self._last_tick
        self._last_tick = now
        return self._seconds

    @property
    def seconds_since_a_response(self) -> float:
        return self.seconds - self._last_response

    def note_start(self, request: Request) -> None:
        """A request that the page keeps repeating is a poll, and is not waited for."""
        kind = _CACHE_BUSTER.sub("", request.url), request.post_data_buffer
        self._repeats[kind] += 1
        is_a_poll = self._repeats[kind] > _REPEATS_OF_A_POLL
        if request.resource_type in _AWAITED_TYPES and not is_a_poll:
            self.requests_started += 1
            self.open_requests.add(request)
            self._all_ended.clear()

    def note_end(self, request: Request) -> None:
        if request in self.open_requests:
            self.open_requests.remove(request)
            self._last_response = self.seconds
            if not self.open_requests:
                self._all_ended.set()

    def note_input(self) -> None:
        """A page gets as much time to act on a click as on a response."""
        self._last_response = self.seconds

    async def wait_for_responses(self, seconds: float) -> None:
        if self.open_requests:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_ended.wait(), seconds)
