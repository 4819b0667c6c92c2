"""Loads one page in a tab, and waits until its scripts have done their work."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from playwright.async_api import CDPSession, Error, Page, Request, WebSocket

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.sources.browser.activity import Activity
from sitedex.fetch.sources.browser.failures import Severity
from sitedex.fetch.sources.browser.interception import Interception
from sitedex.fetch.sources.browser.rendering import Rendering, Visit
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line

# Seconds from the last response.
PATIENCE = 5.0  # For the first text of a blank page, and for the open requests of a page that has text.
PATIENCE_FOR_TIMERS = 1.5  # For a page that keeps changing.

MAX_SCROLLS = 100
_TICK = 0.1
_NAVIGATING = re.compile(r"context was destroyed|from a different document|Cannot find context")
_CRASH = re.compile(r"crashed|has been closed")

Result = TypeVar("Result")
PageTask = Callable[["PageLoad"], Awaitable[Result]]

_LOOK = "selector => window[Symbol.for('sitedex')].look(selector)"
_SCROLL = "maxLength => window[Symbol.for('sitedex')].scroll(maxLength)"
_FINISH = "maxLength => window[Symbol.for('sitedex')].finish(maxLength)"


class _View(msgspec.Struct):
    is_calm: bool = False
    has_text: bool = False
    is_blank: bool = True
    has_selector: bool = False


class _Snapshot(msgspec.Struct):
    url: str
    html: str
    has_more: bool


def was_navigating(error: Error) -> bool:
    """Whether a call into the page failed only because the page was being replaced."""
    return bool(_NAVIGATING.search(error.message))


class PageLoad:
    def __init__(self, site: Site, visit: Visit, page: Page, session: CDPSession, frame_id: str) -> None:
        self._site = site
        self._visit = visit
        self.page = page
        self._session = session
        self.activity = Activity()
        self._interception = Interception(session, frame_id, visit.document, visit.gateway, self.activity)
        self._view = _View(has_selector=True)
        self._is_scrolling = False

    @property
    def is_out_of_patience(self) -> bool:
        return self.activity.seconds_since_a_response > PATIENCE

    @property
    def _is_late(self) -> bool:
        return self.activity.seconds > self._site.request_timeout / 2

    async def run(self, task: PageTask[Result]) -> Result:
        """Opens the page, and runs the task on it. Raises Rejected at the time limit."""
        with self._listening():
            loading = asyncio.create_task(self._open_and_run(task))
            try:
                while not (await asyncio.wait([loading], timeout=_TICK))[0]:
                    if self.activity.seconds > self._site.request_timeout:
                        raise Rejected(Reason.TIMEOUT, self._cause_of_timeout())
                return loading.result()
            except (msgspec.ValidationError, Error) as error:
                if isinstance(error, Error) and _CRASH.search(error.message):
                    raise
                raise Rejected(Reason.SCRIPT_FAILED, "its scripts keep it from being read") from None
            finally:
                loading.cancel()

    async def read(self) -> Rendering:
        await self.settle()
        # A page that leaves only when it is scrolled, as for the next article, is no redirect.
        gateway, left_for = self._visit.gateway, self._interception.left_for
        open_before = set(self.activity.open_requests)
        await self._scroll_to_the_end()
        is_awaiting_more = self._is_late and not open_before.issuperset(self.activity.open_requests)
        for request in self.activity.open_requests:
            if request.resource_type not in ("document", "stylesheet") and not left_for:
                gateway.note(Severity.MINOR, "it was still open", request.url)
        failures = gateway.failures
        snapshot = msgspec.convert(await self.page.evaluate(_FINISH, self._site.max_bytes + 1), _Snapshot)
        url, is_cut = left_for or snapshot.url, snapshot.has_more or is_awaiting_more
        return Rendering(url, bool(left_for), snapshot.html, self._view.has_text, failures, is_cut)

    async def settle(self) -> None:
        """Waits until the page's scripts have done their work."""
        activity = self.activity
        while not (self._interception.left_for or self._visit.gateway.error):
            await activity.wait_for_responses(5 * _TICK)
            started, was_loading = activity.requests_started, bool(activity.open_requests)
            self._view = await self._look()
            if self._is_done(is_loading=was_loading or activity.requests_started > started):
                return

    async def _scroll_to_the_end(self) -> None:
        """Stops early enough that the page stays within its limits of time and size."""
        self._is_scrolling = True
        for _ in range(MAX_SCROLLS):
            if self._is_late or self._interception.left_for or self._visit.gateway.error:
                return
            started, was_at_rest = (
                self.activity.requests_started,
                self._view.is_calm and not self.activity.open_requests,
            )
            try:
                if await self.page.evaluate(_SCROLL, self._site.max_bytes // 2) is not True:
                    return
            except Error as error:
                if not was_navigating(error):
                    raise
            # A page that never rests has had its time, unless the scrolling made it ask for more.
            if was_at_rest or self.activity.requests_started > started:
                self.activity.note_input()
            await self.settle()

    async def _open_and_run(self, task: PageTask[Result]) -> Result:
        await self._forget_earlier_pages()
        if cookies := self._visit.cookies:
            root = f"{urls.origin_of(self._visit.url)}/"
            await self.page.context.add_cookies(
                [{"name": name, "value": cookies[name], "url": root} for name in cookies]
            )
        await self.page.goto(self._visit.url, wait_until="commit")
        return await task(self)

    async def _forget_earlier_pages(self) -> None:
        """Otherwise a link that switches the language would change every page that is loaded after it."""
        storage = {"origin": urls.origin_of(self._visit.url), "storageTypes": "local_storage,indexeddb,cache_storage"}
        clearing = [
            self._session.send("Network.clearBrowserCookies"),
            self._session.send("Storage.clearDataForOrigin", storage),
        ]
        await asyncio.gather(*clearing)
        if self.page.url.partition("#")[0] == self._visit.url.partition("#")[0] and "#" in self._visit.url:
            # A change of the fragment alone would not load a new document.
            await self.page.evaluate("history.replaceState(null, '', location.origin + '/sitedex-has-left')")

    async def _look(self) -> _View:
        try:
            return msgspec.convert(await self.page.evaluate(_LOOK, self._visit.wait_for), _View)
        except Error as error:
            if was_navigating(error):
                return _View()
            raise

    def _is_done(self, *, is_loading: bool) -> bool:
        view, activity = self._view, self.activity
        has_waited = self._is_late or self.is_out_of_patience
        has_failed = any(failure.severity is Severity.TRANSIENT for failure in self._visit.gateway.failures)
        if not (view.has_selector or has_failed or self._is_scrolling):
            return False
        if is_loading:
            return has_waited and (view.has_text or bool(self._visit.wait_for) or self._is_scrolling)
        if view.is_blank and not has_failed:
            return has_waited
        return view.is_calm or self._is_late or activity.seconds_since_a_response > PATIENCE_FOR_TIMERS

    def _cause_of_timeout(self) -> str:
        if self.activity.open_requests:
            url = min(request.url for request in self.activity.open_requests)
            return f"the browser waited for {one_line(urls.without_secrets(url.partition('?')[0]), 200)}"
        return "its scripts did not end" if self._view.has_selector else "nothing matched render_wait_for"

    @contextmanager
    def _listening(self) -> Iterator[None]:
        listeners: list[tuple[Any, str, Callable[[Any], object]]] = [
            (self._session, "Fetch.requestPaused", self._interception.answer),
            (self.page, "request", self._note_request),
            (self.page, "requestfinished", self.activity.note_end),
            (self.page, "requestfailed", self.activity.note_end),
            (self.page, "pageerror", self._note_error),
            (self.page, "websocket", self._note_websocket),
        ]
        for emitter, event, listener in listeners:
            emitter.on(event, listener)
        try:
            yield
        finally:
            for emitter, event, listener in listeners:
                emitter.remove_listener(event, listener)
            self._interception.close()

    def _note_request(self, request: Request) -> None:
        if self._interception.document_url:
            self.activity.note_start(request)

    def _note_error(self, error: Error) -> None:
        """Only its name is kept. Its message may quote a secret."""
        if self._interception.document_url:
            self._visit.gateway.note(Severity.MINOR, f"uncaught {one_line(error.name or 'error', 50)}")

    def _note_websocket(self, _: WebSocket) -> None:
        self._visit.gateway.note(Severity.MINOR, "it opens a WebSocket, which is not allowed")
