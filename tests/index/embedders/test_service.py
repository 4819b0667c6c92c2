import math

import pytest

from sitedex.config import EmbeddingSettings
from sitedex.index.embedders import service
from sitedex.index.embedders.base import EmbeddingError
from sitedex.index.embedders.service import EmbeddingService, Patience
from sitedex.inputs.logins import Login
from tests.support.embeddings import error, vector_of


@pytest.fixture
def server(embedding_server):
    return embedding_server


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(service.time, "sleep", waits.append)
    return waits


def embed(server, texts, **settings):
    login = Login("key", password="hunter2")
    return EmbeddingService(EmbeddingSettings(**server.settings(**settings)), login, Patience(20, 2, 1)).embed(texts)


def unit(text):
    vector = vector_of(text)
    return pytest.approx([number / math.hypot(*vector) for number in vector])


def test_vectors_have_length_one_and_the_order_of_the_texts(server):
    texts = [f"text {number}" for number in range(70)]
    assert embed(server, texts) == list(map(unit, texts))
    assert {request["authorization"] for request in server.requests} == {"Bearer hunter2"}


def test_no_request_can_pass_openais_token_limits(server):
    embed(server, ["𠀀" * 6000] * 40)
    sizes = [[len(text.encode()) for text in request["input"]] for request in server.requests]
    assert max(map(max, sizes)) <= 8192
    assert max(map(sum, sizes)) <= 300_000


@pytest.mark.parametrize("ending", ["/", "/embeddings", "?api-version=1"])
def test_the_address_may_be_written_in_several_ways(server, ending):
    assert len(embed(server, ["a"], url=server.url + ending, dimensions=8)[0]) == 8


def test_a_passing_failure_is_retried_no_sooner_than_the_service_asks(server, waits):
    answers = [None, error(503, "Overloaded"), error(429, "Rate limit reached", Retry_After="7")]
    server.trouble = lambda _: answers.pop()
    assert embed(server, ["a"]) == [unit("a")]
    assert waits == [7, 2]


@pytest.mark.parametrize(
    ("answer", "said", "requests", "is_transient"),
    [
        (error(500, "Sorry, hunter2"), r"HTTP 500: Sorry, \*\*\*$", 3, True),
        (error(429, "You exceeded your quota", "insufficient_quota"), "exceeded your quota", 1, False),
        (error(401, "Incorrect API key provided: hun***er2"), "401: check the key in [^:]*$", 1, False),
        (error(404, "The model does not exist"), "does not exist", 1, False),
        (error(400, "This model has no dimensions"), "has no dimensions", 2, False),
        ((307, {}, {"Location": "/elsewhere"}), "HTTP 307", 1, False),
        ((200, "<html>", {}), "did not answer with embeddings", 1, False),
        ((200, {"data": []}, {}), "0 vectors for 1 texts", 1, True),
        ((200, {"data": [{"index": 0, "embedding": [0, 0]}]}, {}), "empty vector", 1, True),
    ],
)
def test_a_failure_is_told_without_the_key(server, waits, answer, said, requests, is_transient):
    server.trouble = lambda _: answer
    with pytest.raises(EmbeddingError, match=said) as raised:
        embed(server, ["a"])
    assert (len(server.requests), raised.value.is_transient) == (requests, is_transient)


def test_a_service_with_lower_limits_gets_smaller_batches_and_shorter_texts(server):
    def limits(texts):
        if len(texts) > 2 or any(len(text) > 500 or "forbidden" in text for text in texts):
            return error(413, "Too large")
        return None

    server.trouble = limits
    assert embed(server, ["a", "long " * 200, "forbidden", "b"]) == [unit("a"), unit("long"), None, unit("b")]
