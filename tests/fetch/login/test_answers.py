from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from sitedex.fetch.login.answers import Answer

BLANK = Answer("/a", None, None, 200, False, (), frozenset(), 0, False, False, frozenset())
TEXTS = st.frozensets(st.text(min_size=1), min_size=1, max_size=40)


def showing(words):
    return replace(BLANK, fingerprints=(repr(sorted(words)),), words=words, length=len(words))


@given(TEXTS, TEXTS)
def test_a_page_that_stays_as_it_was_proves_nothing(own, other):
    page = showing(own)
    assert not page.has_lost(page)
    assert not page.has_become(showing(other), before=page)


@given(TEXTS, TEXTS)
def test_a_notice_is_known_in_any_language(own, notice):
    assert showing(notice).has_become(showing(notice), before=showing(own)) is (own != notice)
