"""Hybrid search. One database serves all of these tests, which only read it."""

import json
from operator import mul
from uuid import uuid4

import pytest

from sitedex.admin.grants import grant
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.job import Job, JobKind
from sitedex.pipeline import embed
from sitedex.search.client import Client
from sitedex.search.explanation import explain_place
from sitedex.store.database import connect
from sitedex.store.state.runs import Context, open_run
from tests.support.databases import new_database
from tests.support.embeddings import EmbeddingServer, vector_of
from tests.support.search_index import ORIGIN, Index, document, sectioned

pytestmark = pytest.mark.xdist_group("vectors")

# The cars crowd out the others, and are more than the index looks at and than a filter reads without it.
CROWD = {f"car{n}": document(f"car c{n}", fields={"kind": "car"}) for n in range(1100)}
CROWD |= {f"jam{n}": document(f"marmalade j{n} k{n}", fields={"kind": "jam", "rare": f"{n < 3}"}) for n in range(1050)}
SMALL = {
    "garage": sectioned({"Tea": "Brew tea slowly.", "Repairs": "car repair"}),
    "clinic": "doctor visits",
    "both": "automobile car",
    "pantry": "marmalade jars",
}


@pytest.fixture(scope="module")
def engine(cluster, migrated_template, pgvector):
    server = EmbeddingServer()
    with new_database(cluster, migrated_template) as name:
        engine = connect(cluster.url(name))
        for site, documents, model in [("crowd", CROWD, "small"), ("small", SMALL, "small"), ("other", SMALL, "large")]:
            Index(engine).add(documents, site=site)
            settings = Site(name=site, embeddings=server.settings(model=model))
            embed(open_run(Context(engine, lambda _, s=settings: s, {}.get), Job(site=site, kind=JobKind.REINDEX)))
        Index(engine).add({"words": "automobile"}, site="plain")
        yield engine
        engine.dispose()
    server.close()


@pytest.fixture
def client(engine):
    return Client(engine)


def paths(hits):
    return [hit.url.removeprefix(ORIGIN) for hit in hits]


def test_a_document_is_found_by_meaning_and_opens_in_that_section(client):
    both, garage, *others = client.find("automobile", site="small")
    assert paths([both, garage]) == ["both", "garage"]
    assert (garage.anchor, garage.snippet, garage.total, len(others)) == ("repairs", "car repair", 4, 2)


def test_a_place_by_meaning_is_explained(client):
    for place, hit in enumerate(client.find("automobile", site="small"), 1):
        page = explain_place(client, "small", hit.url, "automobile")[0]
        assert (page.place, page.score, bool(page.word_score)) == (place, hit.score, hit.url == ORIGIN + "both")
        assert "its similarity is" in page.note


def test_meaning_leads_where_the_documents_lack_most_of_the_words(client):
    query = "physician wanted tea"
    assert paths(client.find(query, site="small", embedding=vector_of("doctor")))[0] == "clinic"
    assert paths(client.find("tea", site="small", embedding=vector_of("doctor")))[:2] == ["garage", "clinic"]


def test_words_alone_decide_while_typing_and_under_another_order(client):
    assert paths(client.find("automobile", site="small", typing=True)) == ["both"]
    assert paths(client.find("automobile", site="small", sort="newest", embedding=vector_of("car"))) == ["both"]


@pytest.mark.parametrize(
    ("query", "match", "found"),
    [
        ("automobile -repair", "any", {"both", "clinic", "pantry"}),
        ('automobile "car repair"', "any", {"garage"}),
        ("automobile car", "all", {"both"}),
    ],
)
def test_phrases_and_exclusions_hold_for_vectors_too(client, query, match, found):
    assert set(paths(client.find(query, site="small", match=match))) == found


def test_the_index_finds_the_nearest(engine, client):
    assert Index(engine).sql("select count(*) from pg_indexes where indexname ~ 'hnsw'") == [(1,)]
    assert paths(client.find(site="crowd", embedding=vector_of("marmalade j7 k7"), max_results=1)) == ["jam7"]


@pytest.mark.parametrize(("filters", "count"), [({"rare": "True"}, 3), ({"kind": "jam"}, 200)])
def test_a_filter_loses_nothing_though_the_nearest_all_fail_it(client, filters, count):
    car = vector_of("car")

    def similarity(path):
        vector = vector_of(CROWD[path].content)
        return sum(map(mul, vector, car)) / sum(map(mul, vector, vector)) ** 0.5

    passing = [path for path, each in CROWD.items() if filters.items() <= each.fields.items()]
    found = paths(client.find(site="crowd", filters=filters, embedding=car, max_results=200))
    assert found == sorted(passing, key=similarity, reverse=True)[:count]


def test_pages_of_results_neither_overlap_nor_skip(client):
    pages = [client.find("j1 j2 automobile", site="crowd", max_results=20, skip=skip) for skip in (0, 20, 40, 60)]
    found = [path for page in pages for path in paths(page)]
    assert len(set(found)) == len(found) == pages[0][0].total
    assert found[:50] == paths(client.find("j1 j2 automobile", site="crowd", max_results=50))


def test_a_site_without_vectors_keeps_its_place_among_the_others(client):
    assert "words" in paths(client.find("automobile", filters={"site": ["small", "PLAIN"]}, max_results=2))
    assert paths(client.find("automobile", site="plain", embedding=[1, 2])) == ["words"]


def test_vectors_of_two_models_are_never_compared(client):
    with pytest.raises(UsageError, match="different models"):
        client.find("car", embedding=vector_of("car"))
    assert {hit.site for hit in client.find("automobile")} == {"small", "plain"}  # "other" repeats "small".


@pytest.mark.parametrize(
    ("embedding", "said"), [([1, 2], "has 2 numbers.*gives 32"), ([0] * 32, "finite"), ([float("nan")] * 32, "finite")]
)
def test_a_wrong_embedding_is_refused(client, embedding, said):
    with pytest.raises(UsageError, match=said):
        client.passages("car", site="small", embedding=embedding)


def test_a_granted_role_gets_what_a_search_of_its_site_gives(engine, client):
    role = f"app_{uuid4().hex}"
    Index(engine).sql(f"create role {role} login")
    grant(engine, role, ["small"])
    with engine.connect() as connection:
        address = connection.connection.driver_connection.info.dsn
    with Client(f"{address} user={role}") as confined:
        assert confined.find("automobile") == client.find("automobile", site="small")
        assert confined.passages("physician") == client.passages("physician", site="small")
        assert confined.passages("physician")[0].markdown == "doctor visits"
        assert confined.find(site="crowd", embedding=[1]) == []


def test_a_search_leaves_the_callers_own_breadth(engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("set local hnsw.ef_search = 77")
        vector = json.dumps(vector_of("car")).replace("[", "{").replace("]", "}")
        connection.exec_driver_sql("select sitedex.find(site => 'crowd', embedding => %s)", (vector,))
        assert connection.exec_driver_sql("show hnsw.ef_search").scalar() == "77"
