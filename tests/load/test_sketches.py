from hypothesis import given
from hypothesis import strategies as st

from sitedex.load.sketches import are_nearly_equal, sketch_of


def words(first, count):
    return " ".join(f"w{number}" for number in range(first, first + count))


@given(st.integers(300, 3000), st.integers(0, 10_000))
def test_a_small_edit_leaves_a_text_nearly_equal_and_a_new_half_does_not(length, first):
    sketch = sketch_of(words(first, length))
    assert are_nearly_equal(sketch, sketch_of(words(first + length // 100, length).upper()))
    assert not are_nearly_equal(sketch, sketch_of(words(first + length // 2, length)))


def test_texts_without_words_are_not_alike():
    assert not are_nearly_equal(sketch_of(""), sketch_of("..."))
