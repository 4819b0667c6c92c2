from hypothesis import given
from hypothesis import strategies as st

from sitedex.index.embedders.pieces import halves, pieces_that_fit


@given(st.text("ab .\n。", max_size=200), st.integers(1, 50))
def test_the_pieces_fit_and_add_up_to_the_text(text, limit):
    pieces = pieces_that_fit(text, lambda piece: len(piece) <= limit)
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= limit
    assert all(pieces) or not text


def test_a_text_is_cut_between_sentences_or_else_between_words():
    assert halves("Boil the fruit. Then add all the sugar") == ["Boil the fruit. ", "Then add all the sugar"]
    assert halves("bitter marmalade jar") == ["bitter ", "marmalade jar"]
