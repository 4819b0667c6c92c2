"""What a public search box can send."""

import json
from random import Random

import pytest

from sitedex.errors import UsageError
from tests.support.search_index import Index, document

HAN = "".join(Random(0).choices([chr(0x4E00 + number) for number in range(3000)], k=2000))
WORDS = [f"{one}a{two}o{three}u" for one in "bdfgklm" for two in "bdfgklm" for three in "bdfgklm"]
LONG_QUERIES = {
    "han": HAN,
    "quoted han": f'"{HAN}',
    "excluded han": f"jam -{HAN}",
    "words": " ".join(WORDS),
    "one name": "._".join(WORDS),
    "one chain": "/".join(WORDS),
    "phrases": " ".join(f'"{word} jam"' for word in WORDS),
    "excluded phrases": "jam " + " ".join(f'-"{word} jam"' for word in WORDS),
}


@pytest.fixture
def index(engine):
    index = Index(engine)
    index.add(
        {
            "zh": document(HAN, language="zh"),
            "en": document(" ".join([*WORDS, *(f"_{word}" for word in WORDS), "jam"])),
            "de": document("Marmelade", language="de"),
        }
    )
    return index


def test_a_parsed_query_grows_no_faster_than_its_text(index):
    size = """
        select length(sitedex.parsed_query(%s, 'all', false, array(select id from sitedex.site))::text)
    """
    for kind, query in LONG_QUERIES.items():
        [(short,)], [(long,)] = index.sql(size, query[:250]), index.sql(size, query[:1000])
        assert long < 5 * short, kind


def test_ligatures_make_no_more_words_than_letters_can(index):
    assert index.sql("select max(last_place) from unnest(sitedex.query_words(%s, false, '{}'))", "\ufdfa" * 2000) == [
        (4000,)
    ]


def test_every_word_of_a_long_query_counts(index):
    assert index.finds(f'"{HAN[:600]}"') == {"zh"}
    assert index.finds(f'"{HAN[:599]}{HAN[0]}"') == set()
    assert index.finds(" ".join(WORDS[:250])) == {"en"}
    assert index.finds(" ".join([*WORDS[:250], "Marmelade"])) == set()


def test_all_phrases_that_no_document_has_lose_their_quotes_at_once(index):
    vain = [f"{word} jam" for word in WORDS[:20]]
    kept = f'"{WORDS[0]} {WORDS[1]}" -"jam {WORDS[0]}"'
    query = " ".join([kept, *(f'"{phrase}"' for phrase in vain)])
    [hit] = index.client.find(query)
    assert hit.searched_for == " ".join([kept, *vain])
    assert index.sql("select documents from sitedex.facets(%s, filters => '{}') where facet = 'site'", query) == [(1,)]


@pytest.mark.parametrize(
    "filters",
    [
        {"tag": ["a"] * 1001},
        {"tag": ["a"] * 600, "url_prefix": ["b"] * 600},
        {"tag": "a" * 2001},
        {"tag": ["a"] * 600, "not": {"tag": ["b"] * 600}},
        json.loads('{"not": ' * 20 + "{}" + "}" * 20),
        {"url_prefix": ["a" * 1000] * 201},
    ],
)
def test_filters_past_a_limit_are_refused(index, filters):
    with pytest.raises(UsageError, match=r"filters may have .* at most"):
        index.client.find("jam", filters=filters)


def test_filters_at_the_limit_are_applied(index):
    assert index.links("jam", filters={"language": [*map(str, range(999)), "en"]}) == ["en"]


def test_a_long_query_with_long_filters_reads_about_what_the_two_read_apart(index):
    def pages_read(query, filters):
        explain = "explain (analyze, buffers, format json) select from sitedex.find(%s, filters => %s)"
        return index.sql(explain, query, json.dumps(filters))[0][0][0]["Plan"]["Shared Hit Blocks"]

    query, filters = " ".join([*WORDS[:200], "Marmelade"]), {"language": [*map(str, range(999)), "en"]}
    assert index.links(query, filters=filters) == ["en"]
    assert pages_read(query, filters) < 2 * (pages_read(query, {}) + pages_read("jam", filters))
