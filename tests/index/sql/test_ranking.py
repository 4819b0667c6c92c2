import math
import random
from collections import Counter

import pytest

from sitedex.document import Section
from tests.support.search_index import ORIGIN, Index, document


@pytest.fixture
def index(engine):
    return Index(engine)


def test_a_page_of_one_section_scores_by_bm25(index):
    pick = random.Random(1)
    texts = {
        str(n): pick.choices(["jam", "fig", "pear", "plum"], [1, 3, 9, 27], k=pick.randint(3, 40)) for n in range(30)
    }
    index.add({path: " ".join(words) for path, words in texts.items()})
    holders = Counter(word for words in texts.values() for word in set(words))
    average = sum(map(len, texts.values())) / len(texts)

    def bm25(word, words, b):
        idf = math.log(1 + (len(texts) - holders[word] + 0.5) / (holders[word] + 0.5))
        return idf * words.count(word) * 2.2 / (words.count(word) + 1.2 * (1 - b + b * len(words) / average))

    wanted = {ORIGIN + path: bm25("jam", words, 0.5) + bm25("jam", words, 0.75) / 2 for path, words in texts.items()}
    scores = {hit.url: hit.score for hit in index.client.search("jam", max_results=100)}
    assert scores == pytest.approx({url: score for url, score in wanted.items() if score})
    assert list(scores.values()) == sorted(scores.values(), reverse=True)


def test_fields_rank_in_the_order_of_their_weights(index):
    filler = "toast " * 20
    index.add(
        {
            "margin": document(filler, margins=["jam"]),
            "body": document(filler + "jam"),
            "heading": document(sections=[Section(f"jam {filler}", "jam", ["jam"])]),
            "title": document(f"jam {filler}", title="jam"),
        }
    )
    assert index.ranked("jam") == ["title", "heading", "body", "margin"]


def test_words_that_stand_as_they_were_typed_count_for_more(index):
    index.add({"apart": "join path os, join path", "together": "call os.path.join with care today"})
    assert index.ranked("os path join") == index.ranked("os.path.join") == ["together", "apart"]
    assert index.ranked("join path os") == ["apart", "together"]


def test_one_languages_noise_word_is_not_rare_in_another(index):
    index.add({str(n): "the toast" for n in range(9)} | {"a": "jam toast", "b": document("the the", language="de")})
    assert index.ranked("the jam")[0] == "a"


def test_the_budget_loses_no_result_and_pages_never_overlap(index):
    crowd = {str(n): "jam " * (2 + n % 5) + "toast " * (1 + n % 7) for n in range(1700)}
    weakest = document("fig " * 200 + "toast jam", file_type="pdf", keywords=["rare"], latitude=1, longitude=1)
    index.add(crowd | {"weakest": weakest, "only": "jam " + "fig " * 200, "best": "jam " * 20 + "toast"})

    assert index.ranked("jam")[0] == "best"
    assert (
        index.ranked("jam", filters={"file_type": "pdf"}) == index.ranked("jam", filters={"tag": "rare"}) == ["weakest"]
    )
    assert index.ranked("jam", filters={"near": {"lat": 1, "lon": 1}}) == index.ranked('"toast jam"') == ["weakest"]
    assert index.ranked("jam -toast") == ["only"]
    assert index.finds("jam fig") == set(index.ranked('jam -"jam toast"')) == {"weakest", "only"}

    hits = index.client.search("jam", max_results=2000)
    assert len({hit.url for hit in hits}) == len(hits) == 1703
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    for skip in [0, 10, 95, 100, 1695]:
        assert index.client.search("jam", skip=skip) == hits[skip : skip + 10]
