from urllib3 import HTTPHeaderDict

from sitedex.fetch.http.transport import Response
from sitedex.fetch.sources.browser import shared_responses


def test_the_least_recently_used_response_makes_room(monkeypatch):
    monkeypatch.setattr(shared_responses, "MAX_BYTES", 25)
    shared, response = shared_responses.SharedResponses(), Response(200, HTTPHeaderDict(), b"x" * 10, is_whole=True)
    for key in "aab":
        shared.put(key, response)
    shared.get("a")
    shared.put("c", response)
    assert [key for key in "abc" if shared.get(key)] == ["a", "c"]
