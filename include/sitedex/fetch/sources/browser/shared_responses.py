"""Keeps the scripts and files that pages have in common, so that a task downloads each once."""

import threading
from collections.abc import Hashable
from weakref import WeakValueDictionary

from cachetools import LRUCache

from sitedex.fetch.http.transport import Response

MAX_BYTES = 64_000_000
MAX_RESPONSES = 2000  # A small response counts as this share of MAX_BYTES.


class SharedResponses:
    def __init__(self) -> None:
        self._responses = LRUCache[Hashable, Response](
            MAX_BYTES, lambda each: max(len(each.body), MAX_BYTES // MAX_RESPONSES)
        )
        self._downloads: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Response | None:
        with self._lock:
            return self._responses.get(key)

    def put(self, key: Hashable, response: Response) -> None:
        with self._lock:
            if len(response.body) <= MAX_BYTES:
                self._responses[key] = response

    def download_lock(self, key: Hashable) -> threading.Lock:
        """For pages that need the same response at the same time: one downloads it, and the others wait."""
        with self._lock:
            return self._downloads.setdefault(key, threading.Lock())
