from hypothesis import given
from hypothesis import strategies as st

from sitedex.digests import digest
from sitedex.likeness import likeness_of


@given(st.text("abé1٣²/.- \n\xa0"))
def test_a_likeness_is_that_of_the_words_without_a_digit_or_a_slash(text):
    steady = [word for word in text.split() if not any(each.isdecimal() or each == "/" for each in word)]
    assert likeness_of(text) == (digest(steady) if steady else None)
