import pytest

from sitedex.search.client import Facet
from tests.support.search_index import Index, document


@pytest.fixture
def index(engine):
    return Index(engine)


def test_facets_count_the_matches(index):
    index.add({"a": document("jam", keywords=["Fruit", "fruit"]), "b": document("jam", file_type="pdf"), "c": "toast"})
    index.add({"d": document("jam", language=None)}, site="blog", tags=["fruit", "tip"])
    assert index.client.facets("jam") == [
        Facet("file_type", "html", 2),
        Facet("file_type", "pdf", 1),
        Facet("keyword", "fruit", 2),
        Facet("keyword", "tip", 1),
        Facet("language", "en", 2),
        Facet("site", "docs", 2),
        Facet("site", "blog", 1),
    ]
    assert index.client.facets("jam", file_type="pdf")[-1] == Facet("site", "docs", 1)
    assert index.client.facets("zeppelin") == []


def test_suggestions(index):
    index.add({"a": "The kaleidoscope and the shit marmalade at the école", "b": "cart", "c": "card", "d": "card"})
    wanted = {
        "kaliedoscope": "kaleidoscope",
        "aleidosope": "kaleidoscope",
        'the "Marmelade kaleidoscopes" -ecolle': 'the "marmalade kaleidoscopes" -école',
        "carx": "card",
        "teh cart": "the cart",
        "cart": None,
        "shiit": None,
        "zeppelin": None,
        "": None,
    }
    assert {query: index.client.suggest(query) for query in wanted} == wanted
    assert index.client.suggest("kaliedoscope", site="blog") is None


def test_a_removed_documents_words_are_not_suggested(index):
    index.add({"a": "kaleidoscope", "b": "toast"})
    index.sql("delete from sitedex.document where content = 'kaleidoscope'")
    assert index.client.suggest("kaliedoscope") is None
