import random
import string
from concurrent.futures import ThreadPoolExecutor

import pytest

from sitedex.index.writer import settle_statistics
from tests.support.search_index import ORIGIN, Index, document


@pytest.fixture
def index(engine):
    return Index(engine)


def assert_statistics_are_true(index):
    assert set(index.sql("select id, site_id, documents from sitedex.term")) == set(
        index.sql("""
            select impact & -32, site_id, count(*) from sitedex.index_entry, unnest(impacts) as impact
            where impact < 0 or impact & 31 > 0 group by 1, 2
        """)
    )
    assert set(index.sql("select * from sitedex.collection")) == set(
        index.sql("select site_id, stemmer, count(*) from sitedex.document group by 1, 2")
    )
    spelt = set(index.sql("select term_id, site_id from sitedex.word"))
    searchable = set(index.sql("select term_id, site_id from sitedex.word where not is_noise"))
    assert searchable <= set(index.sql("select id, site_id from sitedex.term where id > 0")) <= spelt


def test_loading_again_replaces_the_text(index):
    index.add({"a": "marmalade toast", "b": "toast"})
    index.add({"a": "porridge toast"})
    assert [index.finds(word) for word in ["marmalade", "porridge", "toast"]] == [set(), {"a"}, {"a", "b"}]
    assert_statistics_are_true(index)


@pytest.mark.parametrize(
    "statement",
    [
        "delete from sitedex.document where content = 'marmalade toast'",
        "delete from sitedex.page where right(url, 1) = 'a'",
        "delete from sitedex.site where name = 'docs'",
        "update sitedex.index_entry set boost = 2",
    ],
)
def test_statistics_follow_any_change(index, statement):
    index.add({"a": "marmalade toast", "b": "the toast", "c": document("Häuser", language="de"), "d": ""})
    index.add({"a": "porridge toast"}, site="blog")
    index.sql(statement)
    assert_statistics_are_true(index)


def test_removing_every_site_leaves_no_word_behind(index):
    index.add({"a": "the marmalade"})
    index.sql("delete from sitedex.site")
    assert index.sql("select word from sitedex.word") == []


def test_sites_load_side_by_side(index):
    def load(site):
        pick = random.Random(site)
        for _ in range(8):
            words = (" ".join(f"w{pick.randrange(200)}" for _ in range(50)) for _ in range(5))
            index.add({f"p{pick.randrange(12)}": text for text in words}, site=site)

    with ThreadPoolExecutor() as pool:
        list(pool.map(load, ["a", "b", "c", "a"]))
    assert_statistics_are_true(index)


def test_a_search_during_a_load_sees_whole_documents_and_another_site_does_not_wait(index, engine):
    index.add({"a": "bitter marmalade"})
    with engine.begin() as connection:
        index.add_within(connection, {"a": "sweet porridge", "b": "bitter porridge"})
        index.add({"c": "sweet porridge"}, site="blog")
        assert (index.finds("bitter marmalade"), index.finds("porridge")) == ({"a"}, {"c"})
    assert (index.finds("marmalade"), index.finds("porridge")) == (set(), {"a", "b", "c"})


def test_settling_empties_the_pending_lists_and_changes_no_result(index, engine):
    index.add({"a": "marmalade", "b": "marmalade toast"})
    before = index.client.search("marmalade")
    with engine.begin() as connection:
        settle_statistics(connection)
    assert index.sql("select gin_clean_pending_list('sitedex.index_entry_keys')") == [(0,)]
    assert index.client.search("marmalade") == before


def test_more_words_than_a_tsvector_holds(index):
    pick = random.Random(2).choices
    words = " ".join("".join(pick(string.ascii_lowercase, k=60)) for _ in range(18_000))
    index.add({"a": f"porridge {words} bitter marmalade {'x' * 5000}"})
    assert index.finds('porridge "bitter marmalade"') == index.finds("x" * 5000) == {"a"}
    assert index.sql("select count(*) from sitedex.documents where search_vector @@ 'porridg'") == [(1,)]


def test_the_search_vector_serves_plain_queries_through_its_index(index, engine):
    index.add({"a": document("The state of the art", title="Simmering"), "b": "The art of the state"})
    query = "select url from sitedex.documents where search_vector @@ websearch_to_tsquery('english', %s)"
    assert index.sql(query, '"state of the art" simmered') == [(ORIGIN + "a",)]
    with engine.begin() as connection:
        connection.exec_driver_sql("set local enable_seqscan = off; set local enable_indexscan = off")
        settle_statistics(connection)
        assert "document_search_vector" in str(connection.exec_driver_sql(f"explain {query}", ("art",)).all())
