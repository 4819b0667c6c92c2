from hypothesis import given
from hypothesis import strategies as st

from sitedex.index.entry import IndexedSection, PageLexemes, SearchTerms
from sitedex.index.impacts import AverageLengths, impacts, term_id
from tests.support.search_index import Index


def tiers(words, average, title=""):
    section = IndexedSection(None, [], 0, 0, len(words), body=" ".join(words), heading="", context="")
    page = PageLexemes(title, "", "", "")
    terms = SearchTerms(
        stemmer="simple", page=page, sections=[section], search_vector="", words={}, noise_words=[], synonyms=[]
    )
    keys = impacts(terms, AverageLengths(average, average))
    assert keys == sorted(keys)
    return {key & -32: key & 31 for key in keys}


@given(st.lists(st.integers(1, 300), min_size=1, max_size=20), st.floats(0, 1e6))
def test_tiers_fit_five_bits_and_follow_the_frequencies(frequencies, average):
    counts = {f"w{number}": count for number, count in enumerate(sorted(frequencies))}
    found = tiers([word for word, count in counts.items() for _ in range(count)], average)
    in_order = [found.pop(term_id("simple", word)) for word in counts]
    assert (in_order, found) == (sorted(in_order), {})
    assert in_order[0] >= 1


def test_a_word_of_the_title_is_filed_higher():
    found = tiers(["jam", "fig"], 2, title="jam")
    assert found[term_id("simple", "jam")] > found[term_id("simple", "fig")]


def test_python_and_sql_give_a_term_the_same_id(engine):
    for lexeme in ["jam", "東京", "->>"]:
        assert Index(engine).sql("select sitedex.term_id('simple', %s)", lexeme) == [(term_id("simple", lexeme),)]
