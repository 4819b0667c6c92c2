"""Asks a web search service for the URLs at which a topic crawl starts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import ClassVar, TypeVar
from urllib.parse import urlencode

import msgspec
from requests.cookies import RequestsCookieJar
from tenacity import RetryCallState, Retrying, retry_if_exception, retry_if_result

from sitedex import urls
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.fetch.http import backoff
from sitedex.fetch.http.transport import Request, Response, Transport
from sitedex.inputs.topics import Topic
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.runs import Run

PAGES_OF_RESULTS = 5
BRAVE_ADDRESS = "https://api.search.brave.com"
_MAX_RESPONSE_BYTES = 5_000_000
_LONGEST_WAIT = 60
_BRAVE_TOKEN_ADVICE = "check the token, which is the Connection's password"
# Brave refuses any other search_lang. Four of its codes are not those of ISO 639-1.
_BRAVE_ISO_CODES = """
    ar bg bn ca cs da de el en es et eu fi fr gl gu he hi hr hu is it kn ko lt lv ml mr ms nb nl pa pl ro ru sk sl sr sv
    ta te th tr uk vi
"""
_BRAVE_LANGUAGES = {code: code for code in _BRAVE_ISO_CODES.split()}
_BRAVE_LANGUAGES |= {"ja": "jp", "no": "nb", "pt": "pt-br", "zh": "zh-hans"}

Payload = TypeVar("Payload")


class SearchFailed(Exception):
    """Its message names the cause."""


class _WebResult(msgspec.Struct):
    url: str | None = None


class _WebResults(msgspec.Struct):
    results: list[_WebResult] = []


class _SearxngResponse(msgspec.Struct):
    results: list[_WebResult]
    unresponsive_engines: list[list[str]] = []


class _BraveQuery(msgspec.Struct):
    more_results_available: bool | None = None


class _BraveResponse(msgspec.Struct):
    query: _BraveQuery | None = None
    web: _WebResults | None = None


class _BraveArgumentError(msgspec.Struct):
    loc: list[str | int]  # Such as ["query", "search_lang"].
    msg: str


class _BraveErrorDetails(msgspec.Struct):
    errors: list[_BraveArgumentError] = []


class _BraveError(msgspec.Struct):
    code: str = ""
    meta: _BraveErrorDetails | None = None


class _BraveErrorResponse(msgspec.Struct):
    error: _BraveError


@dataclass(frozen=True)
class _Service:
    name: ClassVar[str]
    advice: ClassVar[Mapping[int, str]]

    site: Site
    transport: Transport
    address: str
    is_trusted: bool
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    def ask(self, path: str, query: Mapping[str, object], shape: type[Payload]) -> Payload:
        arguments = urlencode({name: value for name, value in query.items() if value is not None})
        url = f"{self.address.rstrip('/')}{path}?{arguments}"
        headers = {"Accept": "application/json", **self.headers}
        request = Request(
            url, headers, RequestsCookieJar(), _MAX_RESPONSE_BYTES, self.is_trusted, False, reads_errors=True
        )
        response = self._get(request)
        if location := response.header("Location"):
            raise self.failure(f"redirects to {location.partition('?')[0]}: give that address instead")
        if not response.succeeded:
            raise self.failure(": ".join(filter(None, [f"answered HTTP {response.status}", self.advice_on(response)])))
        try:
            return msgspec.json.decode(response.body, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self.failure("did not answer with search results in JSON: check its address") from None

    def advice_on(self, refusal: Response) -> str | None:
        return self.advice.get(refusal.status)

    def failure(self, what: str) -> SearchFailed:
        return SearchFailed(f"{self.name} at {self.address} {what}")

    def _get(self, request: Request) -> Response:
        retrying = Retrying(
            retry=retry_if_exception(backoff.is_transient_error)
            | retry_if_result(lambda response: backoff.is_transient(Reason.HTTP_ERROR, response.status)),
            stop=self._gives_up,
            wait=self._wait,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        try:
            return retrying(self.transport.get, request)
        except Rejected as rejection:
            raise self.failure(f"cannot be asked: {rejection.reason.explain(None, rejection.detail)}") from None

    def _wait(self, state: RetryCallState) -> float:
        asked = _asked_wait(state.outcome.result()) if state.outcome and not state.outcome.failed else None
        return asked or backoff.retry_delay(self.site, state.attempt_number - 1)

    def _gives_up(self, state: RetryCallState) -> bool:
        has_answered = state.outcome is not None and not state.outcome.failed
        return state.attempt_number > self.site.fetch_retries or (has_answered and state.upcoming_sleep > _LONGEST_WAIT)


def _asked_wait(response: Response) -> float | None:
    """Brave lists a reset time for each of its limits. The first is that of the per-second limit."""
    reset = (response.header("X-RateLimit-Reset") or "").partition(",")[0]
    return backoff.retry_after(response.header("Retry-After") or reset)


class _Searxng(_Service):
    name = "SearXNG"
    advice: ClassVar = {
        HTTPStatus.UNAUTHORIZED: "give its login and password in the Connection",
        HTTPStatus.FORBIDDEN: "add json to search.formats in its settings.yml",
        HTTPStatus.NOT_FOUND: "check its address",
        HTTPStatus.TOO_MANY_REQUESTS: "its limiter refuses this client; add it to pass_ip in limiter.toml",
    }

    def pages(self, words: str, language: str | None) -> Iterator[list[_WebResult]]:
        for number in range(1, PAGES_OF_RESULTS + 1):
            query = {"q": words, "format": "json", "pageno": number, "language": language}
            page = self.ask("/search", query, _SearxngResponse)
            if not page.results and page.unresponsive_engines:
                engines = ", ".join(": ".join(engine) for engine in page.unresponsive_engines)
                raise self.failure(f"found nothing, because its engines failed ({engines})")
            if not page.results:
                return
            yield page.results


class _Brave(_Service):
    name = "Brave Search"
    advice: ClassVar = {
        HTTPStatus.UNAUTHORIZED: _BRAVE_TOKEN_ADVICE,
        HTTPStatus.TOO_MANY_REQUESTS: "the plan's rate limit or monthly quota is used up",
    }

    def pages(self, words: str, language: str | None) -> Iterator[list[_WebResult]]:
        for number in range(PAGES_OF_RESULTS):
            query = {"q": words, "count": 20, "offset": number, "search_lang": _BRAVE_LANGUAGES.get(language or "")}
            page = self.ask("/res/v1/web/search", query, _BraveResponse)
            yield page.web.results if page.web else []
            if not (page.query and page.query.more_results_available):
                return

    def advice_on(self, refusal: Response) -> str | None:
        """Brave answers 422 to a wrong token and to a wrong argument. Only the body tells them apart."""
        try:
            error = msgspec.json.decode(refusal.body, type=_BraveErrorResponse).error
        except (msgspec.DecodeError, UnicodeDecodeError):
            return super().advice_on(refusal)
        wrong = error.meta.errors[0] if error.meta and error.meta.errors else None
        if wrong and wrong.loc[:1] == ["query"]:
            return f"it refuses the argument {wrong.loc[-1]} ({wrong.msg[:200]})"
        if "TOKEN" in error.code or (wrong and wrong.loc[:1] == ["header"]):
            return _BRAVE_TOKEN_ADVICE
        return super().advice_on(refusal) or error.code


def search_the_web(run: Run, topic: Topic, language: str | None, transport: Transport) -> list[str]:
    """Distinct URLs, best first. If a later page of results fails, the earlier ones are still used."""
    service = _service(run, topic, transport)
    found: dict[str, None] = {}
    try:
        for results in service.pages(topic.words, language) if service else ():
            found |= dict.fromkeys(filter(None, (urls.normalise(result.url or "") for result in results)))
            if len(found) >= topic.max_records:
                break
    except SearchFailed:
        if not found:
            raise
    return list(found)


def _service(run: Run, topic: Topic, transport: Transport) -> _Searxng | _Brave | None:
    if topic.searxng:
        return _Searxng(run.site, transport, topic.searxng, is_trusted=not run.job.from_stranger)
    if topic.search is None:
        return None
    login = run.context.login_for(f"sitedex_{topic.search}")
    if topic.search == "brave":
        return _Brave(
            run.site, transport, login.address or BRAVE_ADDRESS, True, {"X-Subscription-Token": login.token()}
        )
    if not login.address:
        raise UsageError("the Connection 'sitedex_searxng' needs the instance's address as its host")
    return _Searxng(run.site, transport, login.address, True, login.headers() if login.password else {})
