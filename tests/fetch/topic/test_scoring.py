import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from sitedex.fetch.topic.matching import pattern_for
from sitedex.fetch.topic.scoring import page_score, relevance_of_page, relevance_of_text
from tests.support.website import filler

PATTERNS = [pattern_for("tidal", "tidal"), pattern_for("turbines", "turbin")]


def relevance(body, title="Notes"):
    return relevance_of_page(PATTERNS, title, LexborHTMLParser(f"<body>{body}"))


def test_pages_rank_by_what_they_are_about():
    text = f"<p>Tidal turbines turn. {filler('a', 2)}</p>" * 17
    links = "".join(f'<a href="/{number}">Tidal turbines</a> ' for number in range(10))

    scores = [
        page_score(relevance(text, title="Tidal turbines"), 0),
        page_score(relevance(text), 0),
        page_score(relevance(text + filler("long", 2000)), 0),
        page_score(relevance(links), 10),
    ]

    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize(
    ("body", "is_on_topic"),
    [
        ("A turbine for tidal streams.", True),
        ('<a href="/a">Tidal turbines</a>', True),
        ("Turbines, turbines and more turbines.", False),
        ("The river is tidal. Turbines stand on the hill.", False),
        ('<div role="navigation">Next: tidal turbines</div>', False),
    ],
)
def test_the_words_must_stand_together(body, is_on_topic):
    assert relevance(body).is_on_topic == is_on_topic


@given(*[st.lists(st.sampled_from(["tidal", "Turbine", "and", ".", "cheese"])).map(" ".join)] * 3, st.integers(0))
def test_a_score_stays_below_ten(title, headings, text, links):
    assert 0 <= page_score(relevance_of_text(PATTERNS, title=title, headings=headings, text=text), links) < 10
