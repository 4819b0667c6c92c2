from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.document import Section
from sitedex.errors import UsageError
from sitedex.search.client import Facet
from sitedex.store.migrations.scripts import routine_scripts, sql_of
from tests.support.search_index import Index, document

GUIDE = document(
    title="Guide",
    sections=[
        Section("Guide\nAll about fruit, and a little about pruning.", None, ["Guide"]),
        Section("Pears\nThey ripen late.", "pears", ["Guide", "Pears"]),
        Section("Pruning\nCut in winter.", "à côté", ["Guide", "Pears", "Pruning"]),
    ],
)


@pytest.fixture
def index(engine):
    return Index(engine)


def test_a_result_opens_at_its_best_section(index):
    index.add({"a": GUIDE})
    [hit] = index.client.find("pruning")
    assert (hit.anchor, hit.section) == ("à côté", ["Guide", "Pears", "Pruning"])
    assert hit.link == f"{hit.url}#%C3%A0%20c%C3%B4t%C3%A9"
    assert hit.snippet == "Cut in winter."
    assert [index.links(query) for query in ["ripen", "fruit", ""]] == [["a#pears"], ["a"], ["a"]]


def test_words_in_one_section_beat_words_spread_over_a_page(index):
    def page(*texts):
        return document(sections=[Section(text, f"s{number}") for number, text in enumerate(texts)])

    index.add({"apart": page("jam toast tea", "fig toast tea"), "together": page("tea toast tea", "fig toast jam")})
    assert index.links("jam fig") == ["together#s1", "apart#s0"]


def test_the_last_word_may_be_unfinished(index):
    index.add({"a": "Use argparse here.", "b": "An argument about os.path.join.", "c": "Nothing else."})
    wanted = {"argpar": "a", "arg": "a b", "about os.path.jo": "b", '"use argp': "a", "arg ": "", "zzz": ""}
    assert {query: " ".join(sorted(index.links(query, typing=True, match="all"))) for query in wanted} == wanted


def test_only_a_word_that_no_document_has_is_corrected(index):
    index.add({"a": "Run vacuum often.", "b": "A cart.", "c": "A card. Call os.path.join or json."})
    wanted = {"vaccum": "vacuum", "run Vacum": "run vacuum", "os.path.jion": "os.path.join", "cart": None}
    assert {query: index.client.find(query)[0].searched_for for query in wanted} == wanted
    assert index.ranked("vaccum") == index.links("zeppelin") == []


def test_a_phrase_that_no_document_has_loses_its_quotes(index):
    index.add({"a": "bitter marmalade"})
    assert [hit.searched_for for hit in index.client.find('"marmalade bitter"')] == ["marmalade bitter"]
    assert index.links('"marmalade bitter"', match="all") == index.ranked('"marmalade bitter"') == []
    assert index.links('"bitter marmalade"', skip=1) == []
    assert Facet("site", "docs", 1) in index.client.facets('"marmalade bitter"', filters={})


@pytest.fixture
def library(index):
    def dated(day, **fields):
        return document("jam", published_at=datetime(2024, 3, day, 12, tzinfo=UTC), **fields)

    index.add(
        {
            "v1/a": dated(1, fields={"version": "v1", "os": ["linux", "Linux", "mac"]}, latitude=10, longitude=10),
            "v2/b": dated(2, fields={"version": "v2", "os": ["linux"]}, latitude=11, longitude=10, file_type="pdf"),
            "v2/c": document("toast", fields={"version": "v2"}, keywords=["Bread"]),
        }
    )
    index.add({"d": dated(3)}, site="blog")
    return index


def test_filters(library):
    for filters, wanted in [
        ({}, "d v1/a v2/b v2/c"),
        ({"version": "v2"}, "v2/b v2/c"),
        ({"version": ["v1", "V2"], "os": "linux"}, "v1/a v2/b"),
        ({"version": []}, ""),
        ({"site": ["blog", "nowhere"]}, "d"),
        ({"file_type": "pdf", "tag": None}, "v2/b"),
        ({"tag": "bread"}, "v2/c"),
        ({"url_prefix": "https://example.org/v2/"}, "v2/b v2/c"),
        ({"url_prefix": "https://example.org/v_/' or true --"}, ""),
        ({"published_from": date(2024, 3, 2)}, "d v2/b"),
        ({"published_to": "2024-03-02"}, "v1/a v2/b"),
        ({"published_to": "2024-03-02T11:00Z"}, "v1/a"),
        ({"near": {"lat": 10, "lon": 10, "radius_km": 50}}, "v1/a"),
        ({"not": {"version": "v1"}}, "d v2/b v2/c"),
        ({"not": {"version": "v1", "file_type": "pdf", "site": "blog"}}, "v2/c"),
        ({"not": {"published_from": "2024-03-02"}, "site": "docs"}, "v1/a v2/c"),
        ({"not": {"near": {"lat": 10, "lon": 10, "radius_km": 50}, "version": []}}, "d v2/b v2/c"),
        ({"not": {"not": {"version": "v1", "site": "blog"}}}, "d v1/a"),
        ({"not": {}}, "d v1/a v2/b v2/c"),
    ]:
        assert sorted(library.links(filters=filters)) == wanted.split(), filters
        assert sorted(library.links("jam toast", filters=filters)) == wanted.split(), filters
        sites = [each.documents for each in library.client.facets("", filters=filters) if each.facet == "site"]
        assert sum(sites) == len(wanted.split())


def test_sorting_and_facets(library):
    assert library.links(sort="newest") == ["d", "v2/b", "v1/a", "v2/c"]
    assert library.links(sort="oldest", skip=1) == ["v2/b", "d", "v2/c"]
    assert library.links("jam", sort="nearest", filters={"near": {"lat": 12, "lon": 10}}) == ["v2/b", "v1/a"]
    facets = library.client.facets("ja", typing=True, site="docs")
    assert [(f.value.lower(), f.documents) for f in facets if f.facet == "os"] == [("linux", 2), ("mac", 1)]


def test_a_wrong_argument_is_named(library):
    for arguments, cause in [
        ({"filters": {"verison": "v2"}}, 'unknown filter "verison"'),
        ({"filters": {"version": {"from": "v2"}}}, "takes a value, or a list"),
        ({"filters": {"published_from": "01/02/2024"}}, "such as 2024-03-05"),
        ({"filters": {"near": {"lat": "north", "lon": 1}}}, "near takes numbers"),
        ({"filters": {"not": {"verison": "v2"}}}, 'unknown filter "verison"'),
        ({"filters": {"not": ["pdf"]}}, "takes filters of its own"),
        ({"sort": "best"}, "sort is"),
        ({"sort": "nearest"}, "needs the filter near"),
    ]:
        with pytest.raises(UsageError, match=cause):
            library.client.find("jam", **arguments)


def test_totals_are_exact_up_to_a_thousand_and_near_the_truth_above(index):
    def text(n):
        return " ".join(["jam", *["jar"] * (n % 4 > 0), *["fig"] * (n % 3 == 0), *["pear"] * (n % 2), "jab jay"])

    index.add({str(n): text(n) for n in range(3000)})
    exact = {"jam": 3000, "fig": 1000, '"fig pear"': 500, "jam -jar": 750, 'jam -"jam jar"': 750, "": 3000}
    estimated = {"ja": 3000, '"jam jar"': 2250, "jam -fig": 2000}
    for query, total in (exact | estimated).items():
        [hit] = index.client.find(query, typing=query == "ja", max_results=1)
        assert hit.total_is_exact is (query in exact), query
        assert hit.total == pytest.approx(total, rel=0 if hit.total_is_exact else 0.4), query
    assert {int(path) % 4 for path in index.ranked("jam -jar")} == {0}


def test_any_text_is_a_query(index):
    index.add({"a": "Jam x and c++ (東京), --all of os.path.join()"})

    @settings(max_examples=80)
    @given(st.text('jamxc東京1 "-_+.*?()[]{}\\|^$&:!<\x01\x02') | st.text(), st.booleans())
    def check(query, typing):
        assert index.links(query, typing=typing) in ([], ["a"])

    check()


def test_a_users_view_survives_a_new_column(index):
    index.add({"a": "jam"})
    index.sql("create view app_hits as select * from sitedex.find('jam')")
    index.sql("alter type sitedex.hit add attribute colour text")
    with index.engine.begin() as connection:
        for script in routine_scripts():
            text = sql_of(script).replace("is_exact, query.searched_for\n", "is_exact, query.searched_for, 'red'\n")
            connection.connection.execute(text)
    assert index.sql("select total from app_hits") == [(1,)]
    assert index.sql("select colour from sitedex.find('jam')") == [("red",)]
    assert index.links("jam") == ["a"]


def test_without_correction_a_query_is_taken_as_given(index):
    index.add({"a": "marmalade on toast"})

    for query in ["marmelade", '"toast marmalade"']:
        assert index.links(query) == ["a"]
        assert index.client.passages(query)[0].searched_for == index.client.find(query)[0].searched_for != query
        assert index.client.facets(query, filters={})
        assert index.links(query, correct=False) == index.client.passages(query, correct=False) == []
        assert index.client.facets(query, filters={}, correct=False) == []


def test_a_filter_may_require_all_of_its_values(index):
    keywords = {"jam": ["jam"], "both": ["Jam", "tea"], "tea": ["tea"]}
    index.add({path: document("Medlars.", keywords=each) for path, each in keywords.items()}, site="larder")
    both = {"tag": {"all": ["jam", "tea"]}}

    assert index.links("medlars", filters=both) == ["both"]
    assert sorted(index.links("medlars", site="larder", filters={"not": both})) == ["jam", "tea"]
    for wrong in ({"site": {"all": ["larder"]}}, {"tag": {"all": [["jam"]]}}, {"tag": {"all": ["jam"], "any": []}}):
        with pytest.raises(UsageError, match="takes a value"):
            index.links("medlars", filters=wrong)
