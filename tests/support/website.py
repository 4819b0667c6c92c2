"""A website on loopback that answers as a test tells it to."""

import random
import sys
import threading
import time
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SUBJECTS = "keeper pilot miller botanist surveyor weaver ferryman archivist beekeeper mason cartographer cook".split()
DEEDS = "inspected sketched mended weighed catalogued polished borrowed delivered examined labelled".split()
QUALITIES = "copper faded heavy spare crooked oiled dusty folded painted second small borrowed".split()
THINGS = "lantern ledger barrel compass ladder basket kettle anchor blanket saddle bucket mirror hammer sail".split()
PLACES = "cellar attic quay chapel stable pantry boathouse tower garden workshop porch lane".split()


def filler(seed, sentences=8):
    """English prose that is the same for one seed and differs for any other."""
    pick = random.Random(seed).choice
    return " ".join(
        f"In the {pick(PLACES)} the {pick(SUBJECTS)} {pick(DEEDS)} a {pick(QUALITIES)} {pick(THINGS)}, "
        f"which the {pick(SUBJECTS)} had left beside the {pick(THINGS)}."
        for _ in range(sentences)
    )


def article(seed, text="", *, links=(), title=None, head="", extra=""):
    menu = "".join(f'<a href="{link}">More</a> ' for link in links)
    return (
        f"<!doctype html><html><head><title>{title or 'Notes on ' + seed}</title>{head}</head>"
        f"<body><nav>{menu}</nav><main><p>{text} {filler(seed)}</p></main>{extra}</body></html>"
    )


@dataclass
class Response:
    """A body that is neither text nor bytes is an iterable of chunks, ended by closing the connection."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    content_type: str = "text/html; charset=utf-8"


HANG_UP = object()


def redirect(location, status=301, **headers):
    return Response(status=status, headers={"Location": location, **headers})


@dataclass
class Visit:
    path: str
    headers: Message
    started: float
    ended: float | None = None
    method: str = "GET"
    body: bytes = b""


class Website:
    """`site[path] = answer`, where an answer is HTML, a Response, HANG_UP, or a function of the Visit giving one."""

    def __init__(self, tls=None):
        self.answers = {}
        self.otherwise = Response("No such page", 404)
        self.visits = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.website = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __setitem__(self, path, answer):
        self.answers[path] = answer

    def __delitem__(self, path):
        del self.answers[path]

    def url(self, path="/"):
        return self.origin + path

    def add(self, path, text="", **parts):
        self[path] = article(path, text, **parts)

    def fill(self, pages):
        """A home page that links to so many others. Returns their paths."""
        paths = [f"/p{number}" for number in range(pages)]
        self.add("/", links=paths)
        for path in paths:
            self.add(path)
        return paths

    def visits_to(self, path):
        return [visit for visit in self.visits if visit.path == path]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):  # A crawler that hangs up is no error.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        website = self.server.website
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        visit = Visit(self.path, self.headers, time.monotonic(), method=self.command, body=sent)
        website.visits.append(visit)
        answer = website.answers.get(self.path, website.otherwise)
        answer = answer(visit) if callable(answer) else answer
        visit.ended = time.monotonic()
        if answer is HANG_UP:
            self.close_connection = True
        else:
            self._send(answer if isinstance(answer, Response) else Response(answer))

    do_HEAD = do_POST = do_OPTIONS = do_DELETE = do_GET  # noqa: N815

    def _send(self, response):
        body = response.body.encode() if isinstance(response.body, str) else response.body
        is_whole = isinstance(body, bytes)
        self.send_response(response.status)
        self.send_header("Content-Type", response.content_type)
        self.send_header(*(("Content-Length", len(body)) if is_whole else ("Connection", "close")))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if is_whole else body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
