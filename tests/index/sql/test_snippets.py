import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.search_index import Index, document


@pytest.fixture
def index(engine):
    return Index(engine)


def snippet(index, source, query):
    index.add({"a": source})
    (hit,) = index.client.search(query)
    return hit.snippet


@pytest.mark.parametrize(
    ("source", "query", "wanted"),
    [
        ("<b a='1'>shit\n jam & \x01</b>", "jam", "&lt;b a=&#39;1&#39;&gt;**** <mark>jam</mark> &amp; &lt;/b&gt;"),
        (
            "Simmering, the simmerer simmered",
            "the simmer",
            "<mark>Simmering</mark>, the <mark>simmerer</mark> <mark>simmered</mark>",
        ),
        ("Pyjamas & jam", "jam amp", "Pyjamas &amp; <mark>jam</mark>"),
        ("Use C++ or max_results", "c++ result", "Use <mark>C++</mark> or max_<mark>results</mark>"),
        (document("À l'École", language="fr"), "ecole", "À l&#39;<mark>École</mark>"),
        (document("大学の図書館で", language="ja"), "図書館", "大学の<mark>図書館</mark>で"),
        (document("Toast", description="On jam"), "jam", "On <mark>jam</mark>"),
        (document("Toast", keywords=["jam"]), "jam", "Toast"),
        (document(keywords=["jam"]), "jam", ""),
    ],
)
def test_matches_are_marked_and_the_rest_is_escaped(index, source, query, wanted):
    assert snippet(index, source, query) == wanted


@pytest.mark.parametrize(("query", "paragraphs"), [("bitter marmalade", 3), ('"bitter marmalade"', 400)])
def test_the_best_passage_is_chosen(index, query, paragraphs):
    filler = "and so the day went on " * 20
    text = f"Bitter {filler} marmalade {filler}" * paragraphs + f"at last bitter marmalade {filler}"
    found = snippet(index, text, query)
    assert re.fullmatch(r"….* at last <mark>bitter(</mark> <mark>| )marmalade</mark> and so .*…", found)
    assert len(found) < 300


def test_a_long_document_is_marked_even_where_the_word_first_stands_inside_another(index):
    assert snippet(index, "pyjamas " + "toast " * 5000 + "jam", "jam").endswith("toast <mark>jam</mark>")


def test_a_snippet_is_always_a_part_of_the_text_with_balanced_marks(index):
    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(["jam ", "fig jam ", "<mark>", "&lt; ", '" ', "x" * 70, " ", "\\1"]), min_size=30))
    def check(parts):
        text = "".join(parts) + " jam"
        found = snippet(index, text, '"jam" fig-jam')
        assert re.fullmatch(r"[^<>]*(<mark>[^<>]+</mark>[^<>]*)+", found)
        assert html.unescape(re.sub("</?mark>", "", found)).strip("… ") in " ".join(text.split())

    check()
