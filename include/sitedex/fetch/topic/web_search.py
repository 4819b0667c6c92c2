"""Asks a web search service where a topic crawl might start."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import ClassVar, TypeVar
from urllib.parse import urlencode

import msgspec
from requests.cookies import RequestsCookieJar

from sitedex import urls
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.fetch.http import backoff
from sitedex.fetch.http.transport import Outgoing, Reply, Transport
from sitedex.inputs.topics import Topic
from sitedex.reasons import Reason, Rejected
from sitedex.store.runs import Run

PAGES_OF_RESULTS = 5
BRAVE_ADDRESS = "https://api.search.brave.com"
_MAX_ANSWER_BYTES = 5_000_000
_LONGEST_WAIT = 60

Answer = TypeVar("Answer")


class SearchFailed(Exception):
    """Its message names the cause."""


class _Result(msgspec.Struct):
    url: str | None = None


class _Results(msgspec.Struct):
    results: list[_Result] = []


class _SearxngAnswer(msgspec.Struct):
    results: list[_Result]
    unresponsive_engines: list[list[str]] = []


class _BraveQuery(msgspec.Struct):
    more_results_available: bool | None = None


class _BraveAnswer(msgspec.Struct):
    query: _BraveQuery | None = None
    web: _Results | None = None


@dataclass(frozen=True)
class _Service:
    name: ClassVar[str]
    advice: ClassVar[Mapping[int, str]]

    site: Site
    transport: Transport
    address: str
    is_trusted: bool
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    def ask(self, path: str, query: Mapping[str, object], shape: type[Answer]) -> Answer:
        url = f"{self.address.rstrip('/')}{path}?{urlencode(query)}"
        headers = {"Accept": "application/json", **self.headers}
        reply = self._get(Outgoing(url, headers, RequestsCookieJar(), _MAX_ANSWER_BYTES, self.is_trusted, False))
        if location := reply.header("Location"):
            raise self.failure(f"redirects to {location.partition('?')[0]}: give that address instead")
        if not reply.succeeded:
            raise self.failure(
                ": ".join(filter(None, [f"answered HTTP {reply.status}", self.advice.get(reply.status)]))
            )
        try:
            return msgspec.json.decode(reply.body, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self.failure("did not answer with search results in JSON: check its address") from None

    def failure(self, what: str) -> SearchFailed:
        return SearchFailed(f"{self.name} at {self.address} {what}")

    def _get(self, outgoing: Outgoing) -> Reply:
        for attempt in range(self.site.fetch_retries + 1):
            is_last, wait = attempt == self.site.fetch_retries, backoff.retry_delay(self.site, attempt)
            try:
                reply = self.transport.get(outgoing)
            except Rejected as rejection:
                if is_last or not backoff.may_pass(rejection.reason, None):
                    raise self.failure(f"cannot be asked: {rejection.reason.explain(None, rejection.detail)}") from None
            else:
                # Brave gives one figure for each of its limits, and the first is the one per second.
                asked = reply.header("Retry-After") or (reply.header("X-RateLimit-Reset") or "").partition(",")[0]
                wait = backoff.retry_after(asked) or wait
                if is_last or wait > _LONGEST_WAIT or not backoff.may_pass(Reason.HTTP_ERROR, reply.status):
                    break
            time.sleep(wait)
        return reply


class _Searxng(_Service):
    name = "SearXNG"
    advice: ClassVar = {
        HTTPStatus.UNAUTHORIZED: "give its login and password in the Connection",
        HTTPStatus.FORBIDDEN: "add json to search.formats in its settings.yml",
        HTTPStatus.NOT_FOUND: "check its address",
        HTTPStatus.TOO_MANY_REQUESTS: "its limiter refuses this client; add it to pass_ip in limiter.toml",
    }

    def pages(self, words: str) -> Iterator[list[_Result]]:
        for number in range(1, PAGES_OF_RESULTS + 1):
            answer = self.ask("/search", {"q": words, "format": "json", "pageno": number}, _SearxngAnswer)
            if not answer.results and answer.unresponsive_engines:
                engines = ", ".join(": ".join(engine) for engine in answer.unresponsive_engines)
                raise self.failure(f"found nothing, because its engines failed ({engines})")
            if not answer.results:
                return
            yield answer.results


class _Brave(_Service):
    name = "Brave Search"
    advice: ClassVar = {
        HTTPStatus.UNAUTHORIZED: "check the token, which is the Connection's password",
        HTTPStatus.UNPROCESSABLE_ENTITY: "check the token, which is the Connection's password",
        HTTPStatus.TOO_MANY_REQUESTS: "the plan's rate limit or monthly quota is used up",
    }

    def pages(self, words: str) -> Iterator[list[_Result]]:
        for number in range(PAGES_OF_RESULTS):
            answer = self.ask("/res/v1/web/search", {"q": words, "count": 20, "offset": number}, _BraveAnswer)
            yield answer.web.results if answer.web else []
            if not (answer.query and answer.query.more_results_available):
                return


def search_the_web(run: Run, topic: Topic, transport: Transport) -> list[str]:
    """Distinct URLs, best first. A refusal after the first results only ends the list."""
    service = _service(run, topic, transport)
    found: dict[str, None] = {}
    try:
        for results in service.pages(topic.words) if service else ():
            found |= dict.fromkeys(filter(None, (urls.normalise(result.url or "") for result in results)))
            if len(found) >= topic.max_records:
                break
    except SearchFailed:
        if not found:
            raise
    return list(found)


def _service(run: Run, topic: Topic, transport: Transport) -> _Searxng | _Brave | None:
    if topic.searxng:
        return _Searxng(run.site, transport, topic.searxng, is_trusted=not run.request.from_stranger)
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
