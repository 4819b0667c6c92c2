from hypothesis import given
from hypothesis import strategies as st

from sitedex.index.impacts import impacts


def test_the_tier_rises_by_three_for_each_doubling():
    assert impacts({"a": 1, "b": 2, "c": 4}, {"a": 0, "b": 32, "c": -64}, 7) == {9: 1, 32 + 12: 2, -64 + 15: 4}


@given(st.lists(st.floats(0.25, 1e6), min_size=1), st.floats(0, 1e6))
def test_tiers_fit_five_bits_and_follow_the_frequencies(frequencies, average_length):
    terms = dict(enumerate(sorted(frequencies)))
    keys = list(impacts(terms, {term: term * 32 for term in terms}, average_length))
    assert [key // 32 for key in keys] == list(terms)
    assert [key % 32 for key in keys] == sorted(key % 32 for key in keys)
