"""The JSON API. Each route gives the rows of one SQL function."""

from dataclasses import dataclass, fields
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response

from sitedex.search.client import Facet, PassageHit, Properties, SectionHit
from sitedex.serve.arguments import Arguments, DocumentArguments, FacetsArguments, FindArguments, PassagesArguments
from sitedex.serve.served_sites import ServedSites


@dataclass(frozen=True)
class Document(Properties):
    markdown: str


@dataclass(frozen=True)
class Error:
    detail: str


def routes(served: ServedSites) -> APIRouter:
    router = APIRouter(
        prefix="/api",
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": Error, "description": "A wrong parameter, which `detail` names, or a refused request."},
            "5XX": {"model": Error, "description": "The database is lost (503), or took too long (504)."},
        },
    )

    @router.get("/find", response_model=list[SectionHit], openapi_extra=_parameters(FindArguments))
    def find(request: Request) -> Response:
        """The best documents, each with its best section. `snippet` is safe HTML; every other text is plain."""
        return _json(served.find(FindArguments.of(request)))

    @router.get("/passages", response_model=list[PassageHit], openapi_extra=_parameters(PassagesArguments))
    def passages(request: Request) -> Response:
        """The best passages as Markdown, with links to cite."""
        return _json(served.passages(PassagesArguments.of(request)))

    @router.get("/facets", response_model=list[Facet], openapi_extra=_parameters(FacetsArguments))
    def facets(request: Request) -> Response:
        """How many matches each site, file type, language, keyword and custom field has."""
        return _json(served.facets(FacetsArguments.of(request)))

    @router.get("/document", response_model=Document, openapi_extra=_parameters(DocumentArguments))
    def document(request: Request) -> Response:
        """A document's properties, and its text as Markdown."""
        asked = DocumentArguments.of(request)
        stored = served.document(asked.url, asked.site)
        return _json({field.name: getattr(stored, field.name) for field in fields(Document)})

    return router


def _parameters(arguments: type[Arguments]) -> dict[str, Any]:
    """For OpenAPI. The routes read their parameters themselves, as FastAPI would take a third of a millisecond."""
    schema = arguments.model_json_schema()
    return {
        "parameters": [
            {"name": name, "in": "query", "required": name in schema.get("required", ()), "schema": each}
            for name, each in schema["properties"].items()
        ]
    }


def _json(rows: object) -> Response:
    """FastAPI would first check the rows against their model, in a second thread."""
    return Response(msgspec.json.encode(rows), media_type="application/json")
