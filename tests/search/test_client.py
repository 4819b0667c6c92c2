import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.errors import UsageError
from sitedex.search.client import Client
from tests.support.search_index import ORIGIN, Index, document


def searched(index, query, **arguments):
    return [hit.url.removeprefix(ORIGIN) for hit in index.client.search(query, **arguments)]


@pytest.fixture
def index(engine):
    return Index(engine)


def found(index, wanted, **arguments):
    """What each query finds, in the shape of what was wanted."""
    return {query: " ".join(sorted(index.finds(query, **arguments))) for query in wanted}


def test_words_phrases_and_exclusions(index):
    index.add(
        {
            "a": "Bitter marmalade is a state of the art spread.",
            "b": "Marmalade is sweet but porridge is bitter.",
            "c": "Only porridge, says --verbose.",
        }
    )
    wanted = {
        "marmalade porridge": "a b c",
        "marmalade -porridge": "a",
        "marmalade -the -zeppelin": "a b",
        '"bitter marmalade" porridge': "a",
        "“bitter marmalade”": "a",
        '"marmalade bitter"': "",
        '"marmalade" porridge': "a b",
        '"state of the art"': "a",
        '"state in an art"': "",
        '"state art"': "",
        'marmalade -"bitter marmalade"': "b",
        '"bitter marmalade': "a",
        "--verbose": "c",
        "-porridge": "a",
        "is": "a b",
    }
    assert found(index, wanted, match="any") == wanted
    wanted = {"the marmalade porridge": "b", "marmalade zeppelin": "", "marmalade marmalades": "a b"}
    assert found(index, wanted, match="ALL") == wanted


def test_a_phrase_spans_no_two_fields_or_headings_nor_a_swear_word(index):
    index.add({"a": document("toast, fucking jam", title="Bitter", headings=["marmalade", "porridge"])})
    wanted = {'"bitter marmalade"': "", '"marmalade porridge"': "", '"toast jam"': "", '"toast and jam"': ""}
    assert found(index, wanted) == wanted


def test_a_phrase_with_a_word_that_is_noise_in_only_one_language(index):
    texts = {
        "en": "Let the yeast die slowly.",
        "de": "Wir backen die Torte.",
        "de2": "Die beste Torte, die wir backen.",
    }
    index.add({path: document(text, language=path[:2]) for path, text in texts.items()})
    wanted = {'"die Torte"': "de", '"Torte backen"': "", '"yeast die"': "en", '"the yeast"': "en", '"yeast the"': ""}
    assert found(index, wanted) == wanted
    # To ask the index for "die" would be to list every German document.
    [(required,)] = index.sql("select required from sitedex.parsed_query(%s, 'any', false, '{1}')", '"die Torte"')
    assert required.count("impacts &&") == 1


def test_phrases_at_the_far_end_of_a_long_document(index):
    index.add({"a": "bitter toast and sweet marmalade " * 5000 + "bitter marmalade"})
    wanted = {'"bitter marmalade"': "a", '"sweet toast"': ""}
    assert found(index, wanted) == wanted


def test_strict_cleaning_leaves_noise_words_and_numbers_in_titles_only(index):
    texts = {"band": document(title="The Who"), "error": document(title="Error 404"), "b": "Who saw the error 500?"}
    index.add(texts, strict=True)
    wanted = {"the who": "band", '"The Who"': "band", "404": "error", "500": "", '"saw the error"': "b"}
    assert found(index, wanted) == wanted


def test_queries_follow_each_sites_noise_words(index):
    index.add(
        {"a": "The old quince press", "b": "IT news", "c": "news"}, extra_noise_words=["quince"], keep_words=["it"]
    )
    wanted = {"quince": "", '"old quince press"': "a", "quince press": "a", "it news": "b"}
    assert found(index, wanted) == wanted


def test_identifiers(index):
    index.add(
        {
            "p1": "We write C++ with <vector>.",
            "p2": "We write C# too.",
            "p3": "Call os.path.join over TCP/IP, with max_results.",
            "p4": "A covid-19 study in C.",
            "p5": "Write <script> first, and mar\xadma\u200blade with ﬁgs after it.",
        }
    )
    wanted = {"c++": "p1", "vector": "p1", "C#": "p2", "os.path.join": "p3", "tcp": "p3", "results": "p3", "c": "p4"}
    wanted |= {"covid-19": "p4", "covid": "p4", "covid-20": "", "marmalade fig": "p5", "ＭＡＲＭＡ\xadLADE": "p5"}
    assert found(index, wanted) == wanted


def test_each_document_is_stemmed_in_its_own_language(index):
    texts = {
        "de": "Die alten Häuser an der Straße",
        "fr": "Les chevaux de l'école ont traversée la rivière",
        "en": "A new résumé",
        "ru": "Мы варили мармелад",
        "hi": "हिन्दी किताब",
        "ja": "東京大学の図書館で猫を見た",
        "zh": "京都很美",
    }
    index.add({f"in-{code}": document(text, language=code) for code, text in texts.items()})
    wanted = {"Haus": "in-de", "strasse": "in-de", "die Häuser": "in-de", "resume": "in-en", "news": ""}
    wanted |= {"cheval": "in-fr", "ÉCOLE": "in-fr", "ecole": "in-fr", "traversee": "in-fr", "МАРМЕЛАДА": "in-ru"}
    wanted |= {"किताब": "in-hi", "図書館": "in-ja", "東京": "in-ja", "猫": "in-ja", '"大学の図書館"': "in-ja"}
    assert found(index, wanted) == wanted
    assert index.finds("東京", match="any") == {"in-ja"}


def test_neither_the_callers_collation_nor_its_search_path_matters(index):
    index.add({"a": document("L'École", language="fr")})
    with index.engine.begin() as connection:
        connection.exec_driver_sql("set local search_path = ''")
        found = connection.exec_driver_sql("""select count(*) from sitedex.search('ÉCOLE' collate "C")""").scalar()
    assert found == 1


def test_filters(index):
    pdf = document("jam", content_type="application/pdf", file_type="pdf", keywords=["Früh Stück"])
    index.add({"a": "jam", "b": pdf, "c": document("jam", language="de")})
    index.add({"d": "jam"}, site="blog", tags=["Breakfast"])
    assert index.finds("jam", site="docs") == {"a", "b", "c"}
    assert index.finds("jam", site="nowhere") == set()
    assert searched(index, "jam", content_type="application/pdf") == searched(index, "jam", file_type=".PDF") == ["b"]
    assert searched(index, "jam", language="de") == ["c"]
    assert searched(index, "jam", tag="FRÜH STÜCK") == ["b"]
    assert searched(index, "jam", tag="breakfast") == searched(index, "breakfast") == ["d"]


def test_places_come_nearest_first(index):
    index.add(
        {
            "paris": document("jam jam toast", latitude=48.8566, longitude=2.3522),
            "versailles": document("jam", latitude=48.8049, longitude=2.1204),
            "fiji": document("jam", latitude=-16.8, longitude=179.99),
            "nowhere": document("jam"),
        }
    )
    near = {"near_lat": 48.8049, "near_lon": 2.1204}
    assert [round(hit.distance_km, 1) for hit in index.client.search("jam", **near, radius_km=50)] == [0, 17.9]
    assert searched(index, "jam", **near) == searched(index, "", **near) == ["versailles", "paris", "fiji"]
    assert searched(index, "jam", **near, skip=1, max_results=1) == searched(index, "toast", **near) == ["paris"]
    assert searched(index, "-toast", **near, radius_km=50) == ["versailles"]
    assert searched(index, "zeppelin", **near) == []
    assert searched(index, "", near_lat=-16.8, near_lon=-179.99, radius_km=10) == ["fiji"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"match": "some"}, "match is either"),
        ({"near_lat": 1.0}, "both near_lat and near_lon"),
        ({"near_lat": 91.0, "near_lon": 0.0}, "from -90 to 90"),
        ({"near_lat": 1.0, "near_lon": 0.0, "radius_km": -1.0}, "radius_km"),
        ({"skip": -1}, "0 or more"),
        ({"max_results": 2**40}, "out of range"),
    ],
)
def test_a_wrong_argument_is_named(database_url, arguments, cause):
    with Client(database_url) as client, pytest.raises(UsageError, match=cause):
        client.search("jam", **arguments)


def test_any_text_is_a_query(index):
    index.add({"a": "Jam x and c++ (東京)"})
    for query in [
        "",
        '"',
        "-" * 60 + "x",
        "\\",
        "'; --",
        "é" * 3000,
        '"' + "x " * 3000,
        "x.x " * 900,
        "東京" * 2000,
        "\0",
    ]:
        assert index.ranked(query) in ([], ["a"])
    assert index.sql("select * from sitedex.search(null)") == []
    assert searched(index, " " * 2000 + "jam") == searched(index, "-toast") == index.client.facets("") == []

    @given(st.text('jamxc東京1 "-+.*?()[]{}\\|^$&:!<\x01\x02') | st.text())
    def check(query):
        assert index.ranked(query) in ([], ["a"])
        assert index.client.suggest(query) != query

    check()


def test_the_client_imports_no_heavy_library():
    script = "import sys, sitedex.search.client; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"airflow", "trafilatura", "pydantic", "alembic", "tenacity"}.isdisjoint(modules)
