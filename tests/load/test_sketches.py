from hypothesis import given
from hypothesis import strategies as st

from sitedex.load.sketches import are_nearly_equal, lookup_keys, may_be_nearly_equal, sequences_of, sketch_of


def words(first, count):
    return " ".join(f"w{number}" for number in range(first, first + count))


@given(st.integers(300, 3000), st.integers(0, 10_000))
def test_a_small_edit_leaves_a_text_nearly_equal_and_a_new_half_does_not(length, first):
    sketch = sketch_of(words(first, length))
    assert may_be_nearly_equal(sketch, sketch_of(words(first + length // 100, length).upper()))
    assert not may_be_nearly_equal(sketch, sketch_of(words(first + length // 2, length)))


def test_texts_without_words_are_not_alike():
    assert not may_be_nearly_equal(sketch_of(""), sketch_of("..."))


@given(st.integers(30, 3000), st.integers(0, 10_000))
def test_nearly_equal_texts_share_a_key_within_their_group_alone(length, first):
    one, other = sketch_of(words(first, length)), sketch_of(words(first + length // 15, length))
    assert lookup_keys(one, None, "shop") & lookup_keys(other, None, "shop")
    assert not lookup_keys(one, "Kite", "shop") & lookup_keys(one, "Kite", "blog")


def test_texts_are_nearly_equal_from_85_percent_of_shared_sequences():
    whole = sequences_of(words(0, 102))
    assert [are_nearly_equal(whole, sequences_of(words(0, count))) for count in (86, 87)] == [False, True]
