import random

import pytest

from sitedex.search.explanation import explain_place
from tests.support.command import Command
from tests.support.search_index import ORIGIN, Index, sectioned
from tests.support.website import filler

WORDS = ["tide", "mill", "wheel", "flour", "the", "of", "sluice", "os.path.join", "--force", "mills", "東京都"]


def test_the_gains_add_up_to_the_score_that_find_gives(engine):
    index, pick = Index(engine), random.Random(30)

    def words(count):
        return " ".join(pick.choices(WORDS, k=count))

    pages = {f"p{n}": sectioned({words(2): words(12) for _ in range(9)}, title=words(2)) for n in range(8)}
    index.add(pages, synonyms=[("flour", "meal")])
    with engine.begin() as connection:
        connection.exec_driver_sql("update sitedex.index_entry set boost = 2 where url like '%%p1'")
    queries = [words(n % 4 + 1) for n in range(12)] + ['"tide mill" wheel', "meal", "the", "sluise", "mill -zebra"]

    for query in queries:
        hits = index.client.find(query)
        for place in (1, len(hits)):
            page, *first = explain_place(index.client, "docs", hits[place - 1].url, query)
            assert (page.place, [each.place for each in first]) == (place, [1] * (place > 1))
            assert (page.searched_for, page.note) == (hits[0].searched_for, None)
            assert page.score == hits[place - 1].score == pytest.approx(page.word_score)
            assert sum(gain.total for gain in page.gains) * page.boost == pytest.approx(page.score), query


def test_a_page_far_down_or_left_out_is_explained_too(engine):
    index = Index(engine)
    index.add({f"p{n}": "Quinces and medlars." for n in range(60)} | {"last": "Quinces.", "none": "Sloes."})

    def explain(path, **arguments):
        return explain_place(index.client, "docs", ORIGIN + path, "the quinces medlars zebra", **arguments)[0]

    assert (explain("last").place, explain("last").lacking_words) == (61, ["medlars", "zebra"])
    assert [(each.place, each.is_match) for each in (explain("none"), explain("p1", match="all"))] == [
        (None, False)
    ] * 2
    assert explain_place(index.client, "docs", ORIGIN + "absent", "quinces") == []


def test_the_command_tells_what_lowered_or_lifted_a_page(index, website, tmp_path, database_url):
    website.add("/", links=["/v1/jam", "/v2/jam", "/pinned", "/lost"])
    website.add("/v1/jam", "Boil the quinces.", title="Quince jam")
    website.add("/v2/jam", f"Boil the quinces. {filler('new', 1)}", title="Quince jam")
    website.add("/pinned", "Jam.")
    index.settings |= {"boosts": {"/v1/": 0.5}, "pins": {"quince jam": website.url("/pinned")}}
    index.crawl()
    command = Command(tmp_path, SITEDEX_DATABASE_URL=database_url, COLUMNS="200")

    told = " ".join(command("explain", website.url("/v1/jam"), "--query", "quince jam").stdout.split())

    for part in ("× 0.5 its boost", "behind another version", "as a whole title", "/pinned is at place 1", "is pinned"):
        assert part in told
    assert "not that of its words" not in told
    assert "[not_found]" in command("explain", website.url("/lost"), "--query", "jam").stdout
