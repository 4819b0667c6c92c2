import math

import pytest

from sitedex.config import EmbeddingSettings
from sitedex.index.embedders.base import EmbeddingError, Patience, Refusal
from sitedex.index.embedders.service import EmbeddingService
from sitedex.inputs.logins import Login
from tests.support.embeddings import error, vector_of
from tests.support.website import HANG_UP


@pytest.fixture
def server(embedding_server):
    return embedding_server


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    return waits


def client(server, **settings):
    login = Login("key", password="hunter2")
    return EmbeddingService(EmbeddingSettings(**server.settings(**settings)), login, Patience(20, 2, 1))


def embed(server, texts, **settings):
    return client(server, **settings).embed(texts)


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
    assert sum(map(sum, sizes)) == 4 * 6000 * 40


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
        (error(500, "Sorry, hunter2"), r"HTTP 500: Sorry, \*\*\*$", 4, True),
        (error(503, "Overloaded"), "Overloaded", 3, True),
        ((400, {"detail": "No such model"}, {}), "HTTP 400: No such model", 2, False),
        ((400, [{"error": {"code": 400, "message": "Bad key"}}], {}), "HTTP 400: Bad key", 2, False),
        (error(429, "You exceeded your quota", "insufficient_quota"), "exceeded your quota", 1, False),
        (error(401, "Incorrect API key provided: hun***er2"), "401: check the key in [^:]*$", 1, False),
        (error(404, "The model does not exist"), "does not exist", 1, False),
        (error(400, "This model has no dimensions"), "has no dimensions", 2, False),
        ((307, {}, {"Location": "/elsewhere"}), "HTTP 307", 1, False),
        ((200, "<html>", {}), "did not answer with embeddings", 2, False),
        ((200, {"data": []}, {}), "0 vectors for 1 texts", 2, True),
        ((200, {"data": [{"index": 0, "embedding": [0, 0]}]}, {}), "empty vector", 2, True),
    ],
)
def test_a_failure_is_told_without_the_key(server, waits, answer, said, requests, is_transient):
    server.trouble = lambda _: answer
    with pytest.raises(EmbeddingError, match=said) as raised:
        embed(server, ["a"])
    assert (len(server.requests), raised.value.is_transient) == (requests, is_transient)


@pytest.mark.parametrize("status", [413, 500])
def test_a_service_with_lower_limits_gets_all_of_a_text_in_pieces(server, waits, status):
    server.trouble = lambda texts: (len(texts) > 2 or max(map(len, texts)) > 500) and error(status, "Too large")
    text = "left " * 100 + "edge " * 100
    mean = [a + b for a, b in zip(unit("p left").expected, unit("p edge").expected, strict=True)]
    mean = pytest.approx([number / math.hypot(*mean) for number in mean])

    assert embed(server, ["a", text, "b"], passage_prefix="p ") == [unit("p a"), mean, unit("p b")]
    assert client(server, query_prefix="p ").embed_query(text) == mean
    assert waits == []


@pytest.mark.parametrize(
    "answer",
    [
        *(error(status, "No") for status in (400, 403, 500, 502)),
        HANG_UP,
        (200, {"data": [{"index": 0, "embedding": [None]}]}, {}),
        (200, {"data": [{"index": 0, "embedding": [0.0]}]}, {}),
    ],
)
def test_a_text_that_makes_a_request_fail_costs_only_itself(server, waits, answer):
    server.trouble = lambda texts: "forbidden" in " ".join(texts) and answer
    first, refused, last = embed(server, ["a", "word " * 99 + "forbidden", "b"])
    assert (first, type(refused), last, waits) == (unit("a"), Refusal, unit("b"), [])


def test_a_passing_server_error_is_not_blamed_on_the_text(server):
    answers = [None, None, error(500, "Oops")]
    server.trouble = lambda _: answers.pop()
    assert embed(server, ["a"]) == [unit("a")]


def test_a_query_that_gets_no_answer_is_sent_once(server):
    server.trouble = lambda _: HANG_UP
    with pytest.raises(EmbeddingError, match="gave no answer"):
        client(server).embed_query("word " * 99)
    assert len(server.requests) == 1


def test_an_index_of_zero_may_be_left_out_as_gemini_does(server):
    server.alter = lambda _, item: {name: value for name, value in item.items() if value != 0}
    assert embed(server, ["a", "b", "c"]) == [unit("a"), unit("b"), unit("c")]
    assert len(server.requests) == 1


def test_voyage_gets_only_the_arguments_that_it_knows(server):
    assert len(embed(server, ["a"], model="voyage-3.5", dimensions=8)[0]) == 8
