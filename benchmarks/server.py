"""A web server for the benchmarks, in a process of its own. It does little, to leave the cores to the crawlers."""

import asyncio
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from multiprocessing import Process
from pathlib import Path
from zlib import crc32

from benchmarks import corpus

Pages = Callable[[str], bytes | None]
_CHILDREN = 10
_MEDIA_TYPES = {"js": "text/javascript", "json": "application/json"}
_WORDS_ON_A_PAGE = 150


def folder_pages(folders: Mapping[str, Path], target: str) -> bytes | None:
    """The HTML files of each folder, under /NAME/."""
    name, _, rest = target.lstrip("/").partition("/")
    path = folders.get(name, Path("/nowhere")) / (rest or "index.html")
    return path.read_bytes() if path.suffix == ".html" and ".." not in path.parts and path.is_file() else None


def generated_pages(count: int, target: str) -> bytes | None:
    """A tree of short articles, /0 at its top, each with the same menu."""
    if not target[1:].isdecimal() or (number := int(target[1:])) >= count:
        return None
    text = corpus.text(number)
    children = range(number * _CHILDREN + 1, min((number + 1) * _CHILDREN + 1, count))
    links = "".join(f'<li><a href="/{other}">Page {other}</a></li>' for other in (*range(_CHILDREN), *children))
    return (
        f"<!doctype html><html lang=en><head><title>{corpus.spelt(text.title)}</title></head><body>"
        f"<nav><ul>{links}</ul></nav><main><p>{corpus.spelt(text.body[:_WORDS_ON_A_PAGE])}.</p></main></body></html>"
    ).encode()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(pages: Pages, latency: float = 0, port: int = 0) -> Iterator[str]:
    """Yields the server's origin."""
    with socket.create_server(("127.0.0.1", port), backlog=256) as listener:
        process = Process(target=_run, args=(listener, pages, latency), daemon=True)
        process.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()
            process.join()


class _Site:
    """Remembers its ETags, so that a recrawl does not have every page made again."""

    def __init__(self, pages: Pages) -> None:
        self._page = lru_cache(maxsize=1)(pages)  # It is asked for twice in a row: for its tag, and to be sent.
        self._tag_of = cache(lambda target: f'"{crc32(self._page(target) or b""):x}"')

    def answer(self, request: str) -> bytes:
        target = request.split()[1]
        tag = self._tag_of(target)
        body = b"" if tag in request else self._page(target)
        status = "404 Not Found" if body is None else "304 Not Modified" if tag in request else "200 OK"
        media_type = _MEDIA_TYPES.get(target.rpartition(".")[2], "text/html")
        head = f"HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\nETag: {tag}\r\n"
        return f"{head}Content-Length: {len(body or b'')}\r\n\r\n".encode() + (body or b"")


def _run(listener: socket.socket, pages: Pages, latency: float) -> None:
    async def serve() -> None:
        server = await asyncio.start_server(partial(_converse, _Site(pages), latency), sock=listener)
        await server.serve_forever()

    asyncio.run(serve())


async def _converse(site: _Site, latency: float, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while True:
            request = (await reader.readuntil(b"\r\n\r\n")).decode()
            delay = asyncio.ensure_future(asyncio.sleep(latency))
            response = site.answer(request)
            await delay
            writer.write(response)
    writer.close()
