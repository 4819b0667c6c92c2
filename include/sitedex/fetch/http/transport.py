"""One HTTP request, within the limits on size and time."""

import os
import re
import socket
import ssl
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import requests
import urllib3
from requests.cookies import RequestsCookieJar
from requests.structures import CaseInsensitiveDict
from requests.utils import DEFAULT_ACCEPT_ENCODING, get_environ_proxies, select_proxy

from sitedex import urls
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.fetch.http.connections import GuardedAdapter, current_deadline
from sitedex.fetch.http.deadlines import RequestHandle, Watchdog
from sitedex.fetch.http.guard import EVERYWHERE, is_permitted_through_a_proxy
from sitedex.fetch.http.tickets import Ticket
from sitedex.fetch.secret_values import cookies_in
from sitedex.reasons import Reason, Rejected

_CHUNK_BYTES = 256 * 1024
_WORTH_READING_TO_KEEP_THE_CONNECTION = 32 * 1024
_MOST_OF_A_REFUSAL = 256 * 1024
_NEVER_READ = ("audio/", "video/")
_REFUSED_TUNNEL = re.compile(r"Tunnel connection failed: (\d+)")  # http.client has the status only in this text.


@dataclass(frozen=True)
class Request:
    url: str
    headers: Mapping[str, str] = field(repr=False)
    cookies: RequestsCookieJar = field(repr=False)
    max_bytes: int  # Zero asks for the status alone.
    is_trusted: bool
    sends_certificate: bool
    is_a_trusted_twin: bool = False  # Whether its host is a trusted one, with or without www.
    allows_truncation: bool = False  # Whether to read the start of a body that is too large.
    reads_errors: bool = False  # Whether to read the body whatever the status.
    reads_refusals: bool = False  # Whether to read the start of a web page that comes with a 401 or 403.
    reads_only_pages: bool = False  # Whether to leave unread a body that is not declared as HTML.
    method: str = "GET"
    body: bytes | None = field(default=None, repr=False)
    ticket: Ticket | None = None
    handle: RequestHandle = field(default_factory=RequestHandle)


@dataclass(frozen=True)
class Response:
    status: int
    headers: urllib3.HTTPHeaderDict
    body: bytes  # Empty unless the status is 2xx or the request asks for more. It is cut at max_bytes.
    is_whole: bool
    cookies: Sequence[tuple[str, str]] = field(default=(), repr=False, kw_only=True)  # Those sent, and those received.

    def header(self, name: str) -> str | None:
        """The first value only. A server and its proxy may each send the header, and the joined values are invalid."""
        return next(iter(self.headers.getlist(name)), None)

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status < 300

    @property
    def failure(self) -> Reason | None:
        if self.succeeded:
            return None
        return Reason.NOT_FOUND if self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE) else Reason.HTTP_ERROR

    @property
    def is_a_refusing_page(self) -> bool:
        is_refused = self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        return is_refused and self.may_be_a_page

    @property
    def may_be_a_page(self) -> bool:
        return "html" in self.headers.get("Content-Type", "html").lower()

    @property
    def declared_length(self) -> int | None:
        """The Content-Length, for a body that was not read. None if the body is compressed."""
        length = (self.header("Content-Length") or "").strip()
        return int(length) if re.fullmatch("[0-9]{1,18}", length) and not self.header("Content-Encoding") else None

    @property
    def is_media(self) -> bool:
        return self.headers.get("Content-Type", "").lower().startswith(_NEVER_READ)


class Transport:
    """It uses requests' adapters without a Session, which would follow redirects, read .netrc and share cookies."""

    def __init__(self, site: Site) -> None:
        _check_certificates(site)
        self._site = site
        self._watchdog = Watchdog()
        self._unguarded = GuardedAdapter(EVERYWHERE, site.concurrency)
        self._guarded = GuardedAdapter(site.allowed_networks, site.concurrency)
        self._headers = {"User-Agent": site.user_agent, "Accept": "*/*", "Accept-Encoding": DEFAULT_ACCEPT_ENCODING}
        self._proxies_for = lru_cache(maxsize=1024)(self._proxies)
        self._may_proxy = lru_cache(maxsize=1024)(partial(is_permitted_through_a_proxy, allowed=site.allowed_networks))

    def __enter__(self) -> Self:
        self._watchdog.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._watchdog.__exit__()
        self._unguarded.close()
        self._guarded.close()

    def get(self, request: Request) -> Response:
        with self._within_deadline(request.handle), self._send(request) as received:
            cookies = cookies_in(received.request.headers.get("Cookie", ""))
            cookies += ((each.name, each.value or "") for each in received.cookies)
            if request.ticket:
                request.ticket.take_new_values(received.cookies)
            request.cookies.update(received.cookies)
            head = Response(received.status_code, received.raw.headers, b"", is_whole=False, cookies=cookies)
            length = received.raw.length_remaining
            may_fit = request.allows_truncation or (length or 0) <= request.max_bytes
            is_wanted = head.may_be_a_page if request.reads_only_pages else not head.is_media
            if (head.succeeded or request.reads_errors) and request.max_bytes and may_fit and is_wanted:
                return Response(head.status, head.headers, *_read(received.raw, request.max_bytes), cookies=cookies)
            if request.reads_refusals and request.max_bytes and head.is_a_refusing_page:
                return Response(head.status, head.headers, *_read(received.raw, _MOST_OF_A_REFUSAL))
            if length is not None and length <= _WORTH_READING_TO_KEEP_THE_CONNECTION:
                received.raw.drain_conn()
            return head

    @contextmanager
    def _within_deadline(self, handle: RequestHandle) -> Iterator[None]:
        with self._watchdog.deadline(self._site.request_timeout, handle) as deadline:
            current_deadline.set(deadline)
            try:
                yield
            except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                if deadline.remaining > 0:
                    raise _rejection(error) from None
            # A body without a Content-Length looks complete even when the watchdog has cut it.
            if deadline.remaining <= 0:
                raise CancelledError if handle.is_cancelled else Rejected(Reason.TIMEOUT)

    def _send(self, request: Request) -> requests.Response:
        site = self._site
        prepared = requests.PreparedRequest()
        prepared.method, prepared.url, prepared.body = request.method, request.url, request.body
        prepared.headers = CaseInsensitiveDict(self._headers)
        prepared.headers.update(request.headers)
        prepared.prepare_content_length(request.body)
        if request.cookies:
            configured = prepared.headers.pop("Cookie", None)  # requests ignores the jar if this header is set.
            prepared.prepare_cookies(request.cookies)
            if configured:
                prepared.headers["Cookie"] = "; ".join(filter(None, [configured, prepared.headers.get("Cookie")]))
        if request.ticket:
            request.ticket.add_to(prepared.headers, request.url)
        adapter = self._unguarded if request.is_trusted else self._guarded
        proxies = self._proxies_for(urls.origin_of(request.url))
        hostname = urlsplit(request.url).hostname or ""
        if proxies and not (request.is_trusted or request.is_a_trusted_twin or self._may_proxy(hostname)):
            raise Rejected(Reason.PRIVATE_ADDRESS, hostname)
        certificate = (str(site.client_cert), str(site.client_key or site.client_cert))
        return adapter.send(
            prepared,
            stream=True,
            timeout=site.request_timeout,
            verify=self._authorities if request.url.startswith("https:") else True,
            cert=certificate if site.client_cert and request.sends_certificate else None,
            proxies=proxies,
        )

    @cached_property
    def _authorities(self) -> str | bool:
        """The site's setting, else the variables that a requests Session reads, else certifi's."""
        if self._site.ca_bundle:
            return str(self._site.ca_bundle)
        for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
            if path := os.environ.get(variable):
                _check_bundle(variable, path)
                return path
        return True

    def _proxies(self, origin: str) -> dict[str, str]:
        chosen = self._site.proxy
        proxy = chosen.get_secret_value() if chosen else select_proxy(origin, get_environ_proxies(origin))
        return {"all": proxy} if proxy else {}


def _read(received: urllib3.BaseHTTPResponse, max_bytes: int) -> tuple[bytes, bool]:
    """The body up to the limit, and whether that is all of it.

    It is not streamed, because urllib3 before 2.8 bounds neither a chunk's header nor every decompression then.
    """
    sent = bytearray()
    while len(sent) <= max_bytes and (chunk := received.read(_CHUNK_BYTES, decode_content=False)):
        sent += chunk
    body = bytes(sent)
    if encoding := received.headers.get("Content-Encoding"):
        decoder = urllib3.HTTPResponse(BytesIO(body), {"Content-Encoding": encoding}, preload_content=False)
        body = decoder.read(max_bytes + 1)
    return body[:max_bytes], max(len(sent), len(body)) <= max_bytes


def _rejection(error: BaseException) -> Rejected:
    """Reports the innermost cause. The outer ones repeat it at length, and may quote the proxy's password."""
    cause = error
    while inner := cause.__cause__ or cause.__context__:
        cause = inner
    if isinstance(cause, TimeoutError):
        return Rejected(Reason.TIMEOUT)
    detail = getattr(cause, "verify_message", None) or getattr(cause, "strerror", None) or type(cause).__name__
    if isinstance(cause, socket.gaierror):  # The error's own message differs from system to system.
        detail = "its host name was not found"
    if isinstance(error, requests.exceptions.ProxyError):
        refusal = _REFUSED_TUNNEL.match(str(cause))
        return Rejected(Reason.CONNECTION_ERROR, f"through the proxy: {f'HTTP {refusal[1]}' if refusal else detail}")
    if isinstance(error, urllib3.exceptions.DecodeError):
        return Rejected(Reason.DAMAGED, "its Content-Encoding cannot be undone")
    return Rejected(Reason.TLS_ERROR if isinstance(cause, ssl.SSLError) else Reason.CONNECTION_ERROR, detail)


def _check_certificates(site: Site) -> None:
    """Tries the files once, since a bad one would otherwise look like an outage of the site."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    setting = "ca_bundle"
    try:
        if site.ca_bundle:
            context.load_verify_locations(site.ca_bundle)
        if site.client_cert:
            setting = "client_cert and client_key"
            context.load_cert_chain(site.client_cert, site.client_key, password="")
    except OSError as error:
        raise UsageError(f"site {site.name}: {setting} must be readable, unencrypted PEM ({error.strerror})") from None


def _check_bundle(variable: str, path: str) -> None:
    try:
        if not Path(path).is_dir():
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except OSError as error:
        raise UsageError(f"{variable} must name a readable PEM file, or a folder ({error.strerror})") from None
