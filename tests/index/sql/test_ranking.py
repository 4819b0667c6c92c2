import math
import random

import pytest

from sitedex.document import Section
from tests.support.search_index import ORIGIN, Index, document, sectioned

EVERY_SCORE = """
    select score
    from sitedex.parsed_query(%s, 'any', false, array(select id from sitedex.site)) as query,
        sitedex.match_condition(query, sitedex.checked_filters(null, '{}')) as condition,
        unnest(sitedex.scores(query, sitedex.as_candidates(sitedex.some_documents(condition, null))))
    order by score desc limit 10
"""


@pytest.fixture
def index(engine):
    return Index(engine)


def test_a_page_of_one_passage_scores_as_the_docs_say(index):
    pick = random.Random(1)
    texts = {
        str(n): pick.choices(["jam", "fig", "pear", "plum"], [1, 3, 9, 27], k=pick.randint(10, 40)) for n in range(30)
    }
    index.add({path: " ".join(words) for path, words in texts.items()})
    idf = math.log((len(texts) + 1) / (sum("jam" in words for words in texts.values()) + 0.5))

    def bm25(words, k1, usual, effect):
        mentions = words.count("jam") / (len(words) / usual) ** effect
        return idf * (k1 + 1) * mentions / (mentions + k1)

    wanted = {path: 0.8 * bm25(words, 0.8, 130, 0.4) + 0.5 * bm25(words, 3, 120, 0.6) for path, words in texts.items()}
    scores = {hit.url.removeprefix(ORIGIN): hit.score for hit in index.client.find("jam", max_results=100)}
    assert scores == pytest.approx({path: score for path, score in wanted.items() if score}, abs=idf / 40)
    assert list(scores.values()) == sorted(scores.values(), reverse=True)


def test_scores_do_not_depend_on_the_order_of_loading(index):
    texts = {str(n): "jam " * (1 + n % 3) + "toast " * n**2 for n in range(12)}
    index.add(texts, site="at_once")
    for path in reversed(texts):
        index.add({path: texts[path]}, site="singly")
    at_once, singly = (
        [(hit.url, hit.score) for hit in index.client.find("jam", site=site)] for site in ["at_once", "singly"]
    )
    assert at_once == singly


def test_a_whole_title_or_heading_comes_before_any_number_of_mentions(index):
    mention = "Parental rights and leave days. Ask about parental leave. " * 5
    index.add(
        {str(n): document(mention, title=f"Parental leave notes {n}") for n in range(350)}
        | {
            "titled": document("Fill in the form.", title="Parental leave | Handbook"),
            "headed": sectioned(
                {"Pay": "toast " * 300, "4.2 Parental leave": "4.2 Parental leave\nAsk us."}, title="Benefits"
            ),
        }
    )
    assert index.ranked("parental leave")[:2] == index.ranked("parental lea", typing=True)[:2] == ["titled", "headed"]


def test_a_long_document_does_not_win_by_having_every_word_somewhere(index):
    chapters = {
        f"Part {n}": f"{word} " * 4 + "toast " * 200 for n, word in enumerate(["charge", "battery", "full"] * 20)
    }
    index.add(
        {"manual": sectioned(chapters), "answer": "A full charge of the battery takes two hours.", "other": "fig"}
    )
    assert index.ranked("how long does the battery take to charge until full") == ["answer", "manual"]


def test_the_first_results_are_those_of_scoring_every_match(index):
    pick = random.Random(2)
    words = [f"w{number}z" for number in range(300)]

    def text(length):
        return " ".join(pick.choices(words, [1 / (rank + 5) for rank in range(len(words))], k=length))

    index.add(
        {
            str(n): sectioned({text(2): text(pick.randint(10, 90)) for _ in range(pick.randint(1, 4))}, title=text(3))
            for n in range(1200)
        }
    )
    agreed = []
    phrases = [f'"w{first}z w{second}z" {text(first)}' for first in range(3) for second in range(3)]
    for query in [*(text(pick.randint(1, 4)) for _ in range(50)), *phrases]:
        best = [score for (score,) in index.sql(EVERY_SCORE, query)]
        agreed.append(
            [hit.score == pytest.approx(score) for hit, score in zip(index.client.find(query), best, strict=True)]
        )
    assert all(places[0] for places in agreed)
    assert sum(map(sum, agreed)) >= 0.98 * sum(map(len, agreed))


def test_an_everyday_word_is_not_rare_because_a_small_site_seldom_uses_it(index):
    texts = {"start": "Get it here, and get going.", "guests": "A visitor needs a voucher.", "door": "A visitor rings."}
    index.add(texts | {str(n): f"toast w{n}z" for n in range(20)})
    assert index.ranked("How does a visitor get online?")[-1] == "start"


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


def test_a_page_whose_title_fits_gives_its_first_passages_though_they_use_other_words(index):
    texts = {"Tools": "Database backups are made nightly.", "Retention": "Each is stored for 35 days."}
    index.add({"backups": sectioned(texts, title="Database backups"), "shop": "We keep a database of spare parts."})
    rows = index.sql("select section from sitedex.passages('keep database backups', max_results => 2)")
    assert rows == [(["Tools"],), (["Retention"],)]
