import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.fetch.topic.matching import fit_of, fit_of_url, pattern_for, words_of


@pytest.mark.parametrize(
    ("word", "stem", "text", "occurrences"),
    [
        ("podcasts", "podcast", "A PODCAST, two podcasts, and podcasting", 3),
        ("art", "art", "Arts and art, but no article or heart", 2),
        ("batteries", "batteri", "one battery", 1),
        ("mp3", "mp3", "show.mp3 show_mp3 mp34", 2),
        ("cafe", "cafe", "Le Café", 1),
        ("c++", "c++", "C++ and C", 1),
        ("図書館", "図書館", "東京の図書館で", 1),
    ],
)
def test_a_word_matches_in_its_forms(word, stem, text, occurrences):
    assert fit_of(text, [pattern_for(word, stem)]).occurrences == occurrences


@given(st.text(max_size=30))
def test_a_topic_matches_its_own_words(topic):
    for word in words_of(topic):
        assert fit_of(word, [pattern_for(word, word)]).best_mention == 1


def test_a_hosts_name_does_not_make_its_links_fit():
    patterns = [pattern_for("tide", "tide")]
    assert [fit_of_url(f"https://tide.example/{path}", patterns).occurrences for path in ("about", "high%20tide")] == [
        0,
        1,
    ]
