"""Serves index.html, and /search for it."""

import argparse
import json
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from sitedex.errors import UsageError
from sitedex.search.client import Client

PAGE = Path(__file__).with_name("index.html")


def results(client: Client, query: str, filters: dict[str, list[str]]) -> dict[str, object]:
    hits = client.find(query, filters=filters, typing=True)
    return {
        "total": hits[0].total if hits else 0,
        "totalIsExact": not hits or hits[0].total_is_exact,
        "searchedFor": hits[0].searched_for if hits else None,
        "hits": [
            {"link": hit.link, "title": hit.title or hit.url, "section": hit.subheadings, "snippet": hit.snippet}
            for hit in hits
        ],
        # The facet `keyword` is narrowed by the filter `tag`.
        "facets": [
            {"name": "tag" if each.facet == "keyword" else each.facet, "value": each.value, "count": each.documents}
            for each in client.facets(query, filters=filters, typing=True)
        ],
    }


class SearchHandler(BaseHTTPRequestHandler):
    def __init__(self, client: Client, *arguments: Any) -> None:
        self.client = client
        super().__init__(*arguments)

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path == "/":
            self.answer(HTTPStatus.OK, "text/html; charset=utf-8", PAGE.read_bytes())
        elif address.path == "/search":
            filters = parse_qs(address.query)
            query = filters.pop("q", [""])[0]
            try:
                status, body = HTTPStatus.OK, results(self.client, query, filters)
            except UsageError as refusal:
                status, body = HTTPStatus.BAD_REQUEST, {"error": str(refusal)}
            self.answer(status, "application/json", json.dumps(body).encode())
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def answer(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        with suppress(ConnectionError):  # The page drops a search when the next key is typed.
            self.end_headers()
            self.wfile.write(body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database_url", help="of a role that `sitedex db grant` has let in")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    with (
        Client(arguments.database_url) as client,
        ThreadingHTTPServer(("127.0.0.1", arguments.port), partial(SearchHandler, client)) as server,
    ):
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
