"""The page that shows one URL's lineage."""

from fastapi import APIRouter, Request, Response

from sitedex import urls
from sitedex.status.explain import MAX_STEPS, histories_of, nearest_known_url
from sitedex.web.rendering import render
from sitedex.web.viewer import CurrentViewer, Viewer

router = APIRouter()


@router.get("/lineage")
def lineage(request: Request, viewer: CurrentViewer, url: str = "") -> Response:
    url = url.strip()
    # A file's URL is looked up as typed. Resolving the path would let a request probe the server's disk.
    spellings = filter(None, [url, urls.normalise(url)])
    histories = next(filter(None, (histories_of(viewer.engine, each, viewer.sites) for each in spellings)), [])
    nearest = None if histories else _nearest(viewer, urls.normalise(url))
    return render(request, "lineage.html", url=url, histories=histories, nearest=nearest, max_steps=MAX_STEPS)


def _nearest(viewer: Viewer, url: str | None) -> str | None:
    found = nearest_known_url(viewer.engine, url) if url else None
    return found[1] if found and found[0] in viewer.sites else None
