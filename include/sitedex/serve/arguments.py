"""What a caller may ask, and the limits on it."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import from_json
from starlette.requests import Request

from sitedex.errors import UsageError
from sitedex.search.client import Match, Sort

MAX_QUERY_LENGTH = 2000  # The SQL functions read no more, so the log needs no more either.
MAX_RESULTS = 100
MAX_SKIP = 1000


def _parsed(value: object) -> object:
    """A parameter of a URL is text, so a list or an object comes as JSON."""
    return from_json(value) if isinstance(value, str) else value


_AS_JSON = BeforeValidator(_parsed), WithJsonSchema({"type": "string", "contentMediaType": "application/json"})

Words = Annotated[
    str,
    AfterValidator(lambda text: text[:MAX_QUERY_LENGTH]),
    Field(description=f'Words, "a phrase" or -excluded words. The first {MAX_QUERY_LENGTH:,} characters count.'),
]
MaxResults = Annotated[int, Field(ge=1, le=MAX_RESULTS)]
Site = Annotated[str | None, Field(description="One of the served sites. Without it, all of them.")]
Typing = Annotated[bool, Field(description="Whether the last word may be unfinished.")]
Embedding = Annotated[
    list[float] | None,
    *_AS_JSON,
    Field(description="The query's vector. Without it, the server works it out for sites that have vectors."),
]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def of(cls, request: Request) -> Self:
        try:
            return cls.model_validate(dict(request.query_params))
        except ValidationError as error:
            raise UsageError("; ".join(f"{each['loc'][0]}: {each['msg']}" for each in error.errors()[:5])) from None


class SearchArguments(Arguments):
    query: Words = ""
    site: Site = None
    filters: Annotated[dict[str, Any], *_AS_JSON] = Field(
        default_factory=dict, description='A JSON object, such as {"file_type": "pdf"}.'
    )
    correct: bool = Field(default=True, description="Whether unknown words are corrected, and phrases loosened.")


class FacetsArguments(SearchArguments):
    typing: Typing = False
    match: Match = "any"


class FindArguments(FacetsArguments):
    sort: Sort = "relevance"
    embedding: Embedding = None
    max_results: MaxResults = 10
    skip: int = Field(default=0, ge=0, le=MAX_SKIP)


class PassagesArguments(SearchArguments):
    query: Words
    embedding: Embedding = None
    max_results: MaxResults = 10


class DocumentArguments(Arguments):
    url: str = Field(description="As in the `url` of a result.")
    site: Site = None
