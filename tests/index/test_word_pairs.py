"""The filter that the writer makes, as the search's SQL reads it."""

import random

import pytest

from tests.support.index import rows_read
from tests.support.search_index import Index, document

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


def test_other_languages_do_not_make_a_phrase_read_more_documents(engine):
    def sections_read():
        with engine.connect() as connection:
            before = rows_read(connection, "section")
            assert connection.exec_driver_sql("""select from sitedex.search('"kelp reef"')""").rowcount == 1
            return rows_read(connection, "section") - before

    index, numbers = Index(engine), random.Random(0)
    texts = [" ".join(f"w{number}z" for number in numbers.sample(range(1000), 30)) for _ in range(200)]
    index.add({str(place): f"reef {text} kelp" for place, text in enumerate(texts)} | {"a": "kelp reef"})
    in_one_language = sections_read()
    index.add({code: document("sand", language=code) for code in ["de", "es", "fi", "fr", "it", "nl", "pt", "sv"]})

    assert sections_read() == in_one_language < 40
