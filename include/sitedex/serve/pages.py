"""What browsers load: the search page, the box's script, and the text of documents that have no web address."""

import json
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markdown_it import MarkdownIt

from sitedex.search.client import StoredDocument
from sitedex.serve.arguments import DocumentArguments
from sitedex.serve.served_sites import ServedSites

_STATIC = Path(__file__).parent / "static"
_POLICY = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'"
}
_MAX_RENDERED_CHARACTERS = 500_000  # A longer text would take seconds to render, so it is shown as it is.


class _Renderer(MarkdownIt):
    """Every link leads to the web or to this server, so none can run a script."""

    def __init__(self) -> None:
        super().__init__("js-default")  # With tables, and without raw HTML.
        self.disable("image")

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        if url.startswith(("http://", "https://", "mailto:")):
            return url
        address, mark, fragment = url.partition("#")
        return f"read?{urlencode({'url': address})}{mark}{fragment}"


def routes(served: ServedSites) -> APIRouter:
    router = APIRouter()
    search_page, reading_page = _static("search.html"), Template(_static("read.html"))
    script = _static("box.js").replace('"box.css"', json.dumps(_static("box.css")))

    @router.get("/")
    async def search() -> Response:
        return HTMLResponse(search_page, headers=_POLICY)

    @router.get("/box.js")
    async def box() -> Response:
        return Response(script, media_type="text/javascript", headers={"Cache-Control": "max-age=300"})

    @router.get("/read")
    def read(request: Request) -> Response:
        """A browser does not follow a link from a web page to a file or a bucket."""
        asked = DocumentArguments.of(request)
        document = served.document(asked.url, asked.site)
        texts = {"title": document.title or document.url, "url": document.url, "language": document.language or ""}
        page = reading_page.substitute({name: escape(text) for name, text in texts.items()}, body=_as_html(document))
        return HTMLResponse(page, headers=_POLICY)

    return router


def _as_html(document: StoredDocument) -> str:
    is_long = len(document.markdown) > _MAX_RENDERED_CHARACTERS
    render = (lambda text: f"<pre>{escape(text)}</pre>") if is_long else _Renderer().render
    return "".join(
        f'<section id="{escape(each.anchor or "")}">{render(each.markdown)}</section>' for each in document.sections
    )


def _static(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")
