"""The browser of a task. Fetch threads hand it their pages, and one thread of its own drives Chromium."""

import asyncio
import threading
from concurrent.futures import CancelledError, Future
from typing import Any

from sitedex.config import Site
from sitedex.fetch.sources.browser.chromium import Chromium, is_a_crash
from sitedex.fetch.sources.browser.installation import find_chromium
from sitedex.fetch.sources.browser.page_load import PageLoad, PageTask, Result
from sitedex.fetch.sources.browser.rendering import Rendering, Visit
from sitedex.fetch.sources.browser.tab import Tab
from sitedex.reasons import Reason, Rejected

MAX_TABS = 16
_OPENING_SECONDS = 60


class Browser:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._chromium: Chromium | None = None
        self._idle_tabs: list[Tab] = []
        self._free_tabs = asyncio.Semaphore(min(site.concurrency, MAX_TABS))
        self._starting = asyncio.Lock()
        self._loads: set[Future[Any]] = set()
        self._is_closed = False
        self._lock = threading.Lock()
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._serve, name="browser", daemon=True)
        self._thread.start()

    def render(self, visit: Visit) -> Rendering:
        return self.load(visit, PageLoad.read)

    def load(self, visit: Visit, task: PageTask[Result]) -> Result:
        """Any thread may call this. Raises CancelledError once the browser is closed."""
        with self._lock:
            if self._is_closed:
                raise CancelledError
            load = asyncio.run_coroutine_threadsafe(self._load(visit, task), self._loop)
            self._loads.add(load)
        try:
            return load.result()
        finally:
            with self._lock:
                self._loads.remove(load)
            if visit.gateway.error:
                raise visit.gateway.error

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for load in self._loads:
                load.cancel()
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._close_when_asked())

    async def _close_when_asked(self) -> None:
        await self._closing.wait()
        async with self._starting:
            if self._chromium:
                await self._chromium.close()

    async def _load(self, visit: Visit, task: PageTask[Result]) -> Result:
        async with self._free_tabs:
            tab = await self._take_tab(visit.storage)
            try:
                return await tab.load(visit, task)
            finally:
                if tab.is_usable:
                    self._idle_tabs.append(tab)
                else:
                    await tab.close()

    async def _take_tab(self, storage: str | None) -> Tab:
        while self._idle_tabs:
            if (tab := self._idle_tabs.pop()).is_usable and tab.storage == storage:
                return tab
            if tab.is_usable:
                await tab.close()
        chromium = await asyncio.shield(self._running_chromium())
        try:
            return await asyncio.wait_for(Tab.open(self._site, chromium, storage), _OPENING_SECONDS)
        except Exception as error:
            if not (is_a_crash(error) or isinstance(error, TimeoutError)):
                raise
            chromium.kill()
            raise Rejected(Reason.BROWSER_CRASH) from None

    async def _running_chromium(self) -> Chromium:
        async with self._starting:
            if self._closing.is_set():
                raise asyncio.CancelledError
            if self._chromium and not self._chromium.is_running:
                await self._chromium.close()
                self._chromium = None
            if self._chromium is None:
                self._chromium = await Chromium.start(find_chromium())
                self._chromium.limit_memory(self._site.parser_memory)
            return self._chromium
