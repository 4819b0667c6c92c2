"""Keeps the scripts and files that pages have in common, so that a task downloads each once."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from weakref import WeakValueDictionary

from sitedex.fetch.http.transport import Response

MAX_BYTES = 64_000_000
MAX_RESPONSES = 2000


class SharedResponses:
    """The least recently used go first."""

    def __init__(self) -> None:
        self._responses: OrderedDict[Hashable, Response] = OrderedDict()
        self._bytes = 0
        self._downloads: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Response | None:
        with self._lock:
            if response := self._responses.get(key):
                self._responses.move_to_end(key)
            return response

    def put(self, key: Hashable, response: Response) -> None:
        with self._lock:
            if key not in self._responses:
                self._responses[key] = response
                self._bytes += len(response.body)
            while self._bytes > MAX_BYTES or len(self._responses) > MAX_RESPONSES:
                self._bytes -= len(self._responses.popitem(last=False)[1].body)

    def download_lock(self, key: Hashable) -> threading.Lock:
        """For pages that need the same response at the same time: one downloads it, and the others wait."""
        with self._lock:
            return self._downloads.setdefault(key, threading.Lock())
