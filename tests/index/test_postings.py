"""Postings and wording, as the search's SQL reads them."""

from hypothesis import given
from hypothesis import strategies as st

from sitedex.index.entry import IndexedPassage, IndexedSection, PageLexemes, SearchTerms
from sitedex.index.postings import postings
from sitedex.index.term_ids import term_id
from sitedex.index.wording import wording
from tests.support.search_index import Index

SEQUENCES = st.lists(st.sampled_from([" jam ", " fig ", " pear ", " , ", " ? "]), max_size=40).map("".join)


def terms_of(bodies, heading="", title="", links=""):
    return SearchTerms(
        stemmer="simple",
        page=PageLexemes(title, "", links, ""),
        names=[title],
        sections=[IndexedSection(None, [], heading, "")],
        passages=[IndexedPassage(1, 0, 0, False, body) for body in bodies],
        word_count=0,
        search_vector="",
        words={},
        noise_words=[],
        synonyms=[],
    )


@given(st.lists(SEQUENCES, max_size=5), SEQUENCES, SEQUENCES, SEQUENCES)
def test_a_term_lists_its_passages_and_scores_no_more_than_its_tier_says(bodies, heading, title, links):
    impacts, term_scores, mentions = (column.tolist() for column in postings(terms_of(bodies, heading, title, links)))
    assert impacts == sorted(impacts)
    ends = [0, *(scores >> 8 for scores in term_scores)]
    places = {impact & -32: place for place, impact in enumerate(impacts)}
    for lexeme in {"jam", "fig", "pear"}.intersection("".join([*bodies, title, links]).split()):
        place = places[term_id("simple", lexeme)]
        own = mentions[ends[place] : ends[place + 1]]
        assert [each >> 8 for each in own] == [n for n, body in enumerate(bodies, 1) if lexeme in body + heading]
        assert (term_scores[place] & 255) + max([each & 255 for each in own], default=0) <= 10 * (impacts[place] & 31)


def test_python_and_sql_agree_on_ids_wording_and_buckets(engine):
    sql = """
        select one, sitedex.wording_of(one) || sitedex.wording_of(other), sitedex.pair_bucket(one, other)
        from sitedex.term_id('simple', %s) as one, sitedex.term_id('simple', 'fig') as other
    """
    for lexeme in ["jam", "東京", "->>"]:
        [(one, text, bucket)] = Index(engine).sql(sql, lexeme)
        stored = wording(terms_of([f" {lexeme}  fig "]))
        assert (one, text, bucket in stored.pairs) == (term_id("simple", lexeme), stored.wording[:6], True)


def test_a_phrase_may_span_two_passages_and_goes_when_its_document_is_replaced(engine):
    index = Index(engine)
    words = [f"w{number}z" for number in range(600)]
    index.add({"a": " ".join(words)})
    assert index.finds(f'"{" ".join(words[150:450])}"') == {"a"}

    index.add({"a": " ".join(reversed(words))})
    assert (index.finds('"w1z w2z"'), index.finds('"w2z w1z"')) == (set(), {"a"})
