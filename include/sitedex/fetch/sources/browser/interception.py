"""Answers the requests of one page, which Chromium pauses and reports over its DevTools protocol."""

import asyncio
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import responses
from typing import Any

from playwright.async_api import CDPSession

from sitedex.fetch.http.transport import Response
from sitedex.fetch.sources.browser.activity import Activity
from sitedex.fetch.sources.browser.gateway import BrowserRequest, Gateway

_REQUESTS_AT_ONCE = 8
_MAX_RELOADS = 2
# The transport has already undone the first three. The last would turn a page into a download.
_DROPPED_HEADERS = {"content-encoding", "content-length", "transfer-encoding", "content-disposition"}


class Interception:
    def __init__(
        self, session: CDPSession, frame_id: str, document: Response | None, gateway: Gateway, activity: Activity
    ) -> None:
        """`document` is the response to the first request of the main frame, whose id is `frame_id`.

        If `document` is given, the page may not navigate to another one.
        """
        self.document_url: str | None = None  # None until the document has been served.
        self.left_for: str | None = None  # Where the page tried to go.
        self._session = session
        self._frame_id = frame_id
        self._document = document
        self._gateway = gateway
        self._activity = activity
        self._reloads = 0
        self._is_closed = False
        self._threads = ThreadPoolExecutor(_REQUESTS_AT_ONCE, thread_name_prefix="browser-request")

    async def answer(self, event: dict[str, Any]) -> None:
        request = _request_of(event, self._frame_id)
        if self.document_url is None:
            if not request.is_navigation:
                return  # It comes from the tab's previous page, which is about to go.
            self.document_url, response = request.url, self._document or await self._from_gateway(request)
        elif request.is_navigation and self._document and not self._may_reload(request):
            self.left_for = self.left_for or request.url + event["request"].get("urlFragment", "")
            response = None
        else:
            response = await self._from_gateway(request)
        if self._is_closed:
            return  # A reply would wake the page's scripts while the tab loads the next page.
        with suppress(Exception):  # The page may have cancelled the request, or the browser may be gone.
            await self._reply(request, response)

    def close(self) -> None:
        """Ends the open requests. A long poll would otherwise hold one of its host's slots."""
        self._is_closed = True
        for handle in self._activity.handles:
            handle.is_cancelled = True
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _may_reload(self, request: BrowserRequest) -> bool:
        """Some pages store a cookie or a setting, and then load again."""
        self._reloads += 1
        return request.url == self.document_url and request.method == "GET" and self._reloads <= _MAX_RELOADS

    async def _from_gateway(self, request: BrowserRequest) -> Response | None:
        if self._is_closed or not self._gateway.wants(request):
            return None
        self._activity.handles.add(request.handle)
        try:
            return await asyncio.wrap_future(self._threads.submit(self._gateway.respond, request))
        finally:
            self._activity.handles.remove(request.handle)

    async def _reply(self, request: BrowserRequest, response: Response | None) -> None:
        if response is None:
            # After any other reason, a navigation would replace the page with an error page.
            await self._session.send("Fetch.failRequest", {"requestId": request.id, "errorReason": "Aborted"})
            return
        headers = [
            {"name": name, "value": " ".join(value.split())}
            for name, value in response.headers.iteritems()
            if name.lower() not in _DROPPED_HEADERS
        ]
        reply = {
            "requestId": request.id,
            "responseCode": response.status,
            "responsePhrase": responses.get(response.status, "Unknown"),
            "responseHeaders": headers,
            "body": b64encode(response.body).decode(),
        }
        await self._session.send("Fetch.fulfillRequest", reply)


def _request_of(event: dict[str, Any], main_frame_id: str) -> BrowserRequest:
    request = event["request"]
    parts = [b64decode(entry.get("bytes", "")) for entry in request.get("postDataEntries", ())]
    return BrowserRequest(
        id=event["requestId"],
        url=request["url"],
        resource_type=event["resourceType"],
        is_navigation=event["resourceType"] == "Document" and event["frameId"] == main_frame_id,
        method=request["method"],
        headers={name.lower(): value for name, value in request["headers"].items()},
        body=b"".join(parts) or None,
        redirected_from=event.get("redirectedRequestId"),
    )
