"""Explores topics, and stands in for the search services."""

import json
from urllib.parse import parse_qsl, urlsplit

from sitedex.inputs.topics import Topic
from sitedex.job import JobKind
from sitedex.status.topics import topic_results
from tests.support.website import Response

WORDS = "the tidal turbines"
BRAVE_TOKEN = "hunter2"


def explore(index, words=WORDS, **options):
    index.settings |= {"include": ".", "allowed_networks": "127.0.0.1/32"}
    return index.crawl(kind=JobKind.TOPIC, topic=Topic(words, **options))


def found(index, words=WORDS):
    return [index.path(row.url) for row in topic_results(index.engine, words)]


def as_json(value, status=200, **headers):
    return Response(json.dumps(value), status, headers, "application/json")


def query_of(visit):
    return dict(parse_qsl(urlsplit(visit.path).query))


def searxng(*pages):
    """A website's answer to every path. Each argument is one page of URLs."""

    def answer(visit):
        query = query_of(visit)
        if not urlsplit(visit.path).path.endswith("/search") or query["format"] != "json":
            return Response(status=404)
        urls = dict(enumerate(pages, 1)).get(int(query["pageno"]), [])
        return as_json({"results": [{"url": url} for url in urls], "unresponsive_engines": []})

    return answer


def brave(*pages, languages=("en", "de", "jp", "zh-hans", "pt-br")):
    """The same for Brave, which gives 422 for a wrong token and for a wrong argument."""

    def answer(visit):
        query = query_of(visit)
        if urlsplit(visit.path).path != "/res/v1/web/search":
            return Response(status=404)
        if visit.headers["X-Subscription-Token"] != BRAVE_TOKEN:
            return as_json({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID", "meta": {"component": "auth"}}}, 422)
        if query.get("search_lang", "en") not in languages:
            wrong = {"loc": ["query", "search_lang"], "msg": f"Input should be one of {languages}"}
            return as_json({"error": {"code": "VALIDATION", "meta": {"errors": [wrong]}}}, 422)
        number = int(query["offset"])
        results = [{"url": url} for url in pages[number]]
        more = {"more_results_available": number + 1 < len(pages)}
        return as_json({"query": more} | ({"web": {"results": results}} if results else {}))

    return answer
