import pytest

from sitedex.fetch.http.transport import Transport
from sitedex.fetch.topic.web_search import SearchFailed, search_the_web
from sitedex.inputs.logins import Login
from sitedex.inputs.topics import Topic
from sitedex.job import Job, JobKind
from sitedex.store.state.runs import open_run
from tests.support.topics import BRAVE_TOKEN, WORDS, as_json, brave, explore, found, query_of, searxng
from tests.support.website import Response

A, B = "https://example.org/a", "https://example.org/b"


@pytest.fixture
def service(index, new_website):
    service = new_website()
    index.settings["start_urls"] = []
    index.connections["sitedex_brave"] = Login("sitedex_brave", service.origin, password=BRAVE_TOKEN)
    return service


def search(index, language=None, *, from_stranger=False, **which):
    """Only asks the service. Its results are not fetched."""
    topic = Topic(WORDS, **which)
    run = open_run(index.context, Job(site="test", kind=JobKind.TOPIC, topic=topic, from_stranger=from_stranger))
    with Transport(run.site) as transport:
        return search_the_web(run, topic, language, transport)


def test_searxng_is_paged_until_it_has_no_more(index, service):
    service.otherwise = searxng([A, None], [A, B])

    assert search(index, "de", searxng=service.url("/searx/")) == [A, B]
    assert [visit.path for visit in service.visits] == [
        f"/searx/search?q=the+tidal+turbines&format=json&pageno={number}&language=de" for number in (1, 2, 3)
    ]


def test_brave_is_paged_within_its_rate_limit(index, service):
    results, too_fast = brave([A], [A, B], []), as_json({}, 429, **{"X-RateLimit-Reset": "0, 1419704"})
    service.otherwise = lambda visit: too_fast if len(service.visits) == 2 else results(visit)

    assert search(index, search="brave") == [A, B]
    assert [query_of(visit)["offset"] for visit in service.visits] == ["0", "1", "1", "2"]


def test_brave_gets_the_language_in_its_own_codes(index, service):
    service.otherwise = brave([A])

    for language in ("de", "ja", "zh", "pt", "cy", None):
        assert search(index, language, search="brave") == [A]

    sent = [query_of(visit).get("search_lang") for visit in service.visits]
    assert sent == ["de", "jp", "zh-hans", "pt-br", None, None]


def test_the_language_setting_reaches_the_service_and_the_token_goes_nowhere_else(index, website, service):
    website.add("/a", "A tidal turbine.")
    service.otherwise = brave([website.url("/a")])
    index.settings["language"] = "en"

    explore(index, search="brave")

    assert (found(index), query_of(service.visits[0])["search_lang"]) == (["/a"], "en")
    assert {visit.headers["X-Subscription-Token"] for visit in website.visits} == {None}


def test_a_refusal_is_told_with_its_cause(index, service):
    def refusal(answer, **which):
        service.otherwise = answer
        with pytest.raises(SearchFailed) as raised:
            search(index, "de", **which or {"searxng": service.origin})
        return str(raised.value)

    assert "search.formats" in refusal(Response(status=403))
    assert "limiter" in refusal(Response(status=429))
    assert "JSON" in refusal(Response("<html>Welcome</html>"))
    assert "qwant: timeout" in refusal(as_json({"results": [], "unresponsive_engines": [["qwant", "timeout"]]}))
    assert "quota" in refusal(as_json({"error": {"code": "RATE_LIMITED"}}, 429), search="brave")
    wrong_argument = refusal(brave(languages=["en"]), search="brave")
    assert ("argument search_lang" in wrong_argument, "token" in wrong_argument) == (True, False)
    index.connections["sitedex_brave"] = Login("sitedex_brave", service.origin, password="hush")
    wrong_token = refusal(brave(), search="brave")
    assert ("check the token" in wrong_token, "hush" in wrong_token) == (True, False)


def test_a_strangers_search_address_is_guarded(index, service):
    with pytest.raises(SearchFailed, match="not public"):
        search(index, searxng=service.origin, from_stranger=True)

    assert service.visits == []
