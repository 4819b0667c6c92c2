"""The filter that the writer makes, as the search's SQL reads it."""

import random

import pytest

from tests.support.search_index import Index

PASSING = """
    select sitedex.may_hold_pair(bloom, (sitedex.term_id(stemmer, one) >> 5) # (sitedex.term_id(stemmer, other) >> 7))
    from sitedex.word_pairs join sitedex.document using (page_id), unnest(%s::text[], %s::text[]) as pair (one, other)
"""


@pytest.mark.parametrize("length", [40, 20_000])
def test_it_has_every_pair_of_neighbours_and_few_others(engine, length):
    index = Index(engine)
    words = [f"w{number}z" for number in random.Random(length).sample(range(10**6), length)]
    index.add({"a": " ".join(words)})

    assert all(passes for (passes,) in index.sql(PASSING, words[:-1], words[1:]))
    assert sum(passes for (passes,) in index.sql(PASSING, words[1:], words[:-1])) < 0.1 * length


def test_a_replaced_document_has_its_new_phrases_and_one_without_a_filter_is_read(engine):
    index = Index(engine)
    index.add({"a": "bitter marmalade", "b": "marmalade bitter"})
    index.add({"a": "marmalade bitter", "b": "bitter marmalade"})
    assert (index.finds('"bitter marmalade"'), index.finds('bitter -"bitter marmalade"')) == ({"b"}, {"a"})

    index.sql("delete from sitedex.word_pairs returning page_id")
    assert (index.finds('"bitter marmalade"'), index.finds('bitter -"bitter marmalade"')) == ({"b"}, {"a"})
