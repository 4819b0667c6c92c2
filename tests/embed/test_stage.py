from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from sitedex.admin.renaming import rename_site
from sitedex.admin.takedown import remove_site, remove_urls
from sitedex.config import Site
from sitedex.embed import vectors
from sitedex.inputs.logins import Login
from sitedex.job import Job, JobKind
from sitedex.pipeline import embed
from sitedex.search.client import Client
from sitedex.status.summary import StageProgress, embedding_progress
from sitedex.store.state.runs import Context, open_run
from sitedex.store.upgrade import MIGRATIONS
from tests.support.command import PATIENCE_SECONDS
from tests.support.embeddings import MODEL, error, vector_of
from tests.support.search_index import Index, document, sectioned

pytestmark = pytest.mark.usefixtures("pgvector")

GUIDE = {"Cars": "Wash the car.", "Health": "Ask a doctor."}


@pytest.fixture
def server(embedding_server, index):
    index.settings |= {"embeddings": embedding_server.settings(), "include": ["."]}
    return embedding_server


@pytest.fixture
def add(engine):
    return lambda **documents: Index(engine).add(documents, site="test")


def reindex(index):
    """Only the stages after clean have work, since these documents were never crawled."""
    return index.crawl(kind=JobKind.REINDEX)


def vector_count(index):
    return index.sql("select count(*) from sitedex.passage_vector")[0][0]


def first(engine, query, **options):
    return next((hit.url.rpartition("/")[2] for hit in Client(engine, **options).find(query)), None)


def test_a_site_without_embeddings_needs_no_extension(index, add):
    add(guide="Wash the car.")
    reindex(index)
    assert index.sql("select from pg_extension where extname = 'vector'") == []


def test_a_renamed_site_keeps_its_vectors(index, server, add, engine):
    add(guide=sectioned(GUIDE))
    reindex(index)
    rename_site(engine, "test", "garage")
    index.settings["name"] = "garage"

    assert [hit.site for hit in Client(engine).find("automobile", site="garage")] == ["garage"]
    server.take_texts()
    assert (reindex(index).status, server.take_texts()) == ("succeeded", [])


def test_only_passages_that_changed_are_embedded_and_lineage_tells_it(index, server, add, engine):
    add(guide=sectioned(GUIDE, title="Guide"), empty=document(title="Photo"))
    assert reindex(index).status == "succeeded"
    assert server.take_texts() == ["Guide\nCars\nWash the car.", "Guide\nHealth\nAsk a doctor."]
    reindex(index)
    assert server.take_texts() == []

    add(guide=sectioned({"Jam": "Boil marmalade.", "Cars": GUIDE["Cars"]}, title="Guide"))
    reindex(index)
    assert server.take_texts() == ["Guide\nJam\nBoil marmalade."]
    assert vector_count(index) == 2
    assert [row.detail for row in index.lineage("https://example.org/guide") if row.stage == "embed"] == [
        "new vectors for 2 of 2 passages",
        "new vectors for 1 of 2 passages",
    ]
    assert Client(engine).passages("automobile")[0].link == "https://example.org/guide#cars"


def test_a_dead_service_fails_the_crawl_and_leaves_it_searchable_by_word(index, server, website, engine):
    website.add("/", "Wash the car.")
    server.trouble = lambda _: error(503, "Down")
    summary = index.crawl()
    assert (summary.status, summary.reason) == ("failed", "embedding_failed")
    assert "HTTP 503: Down" in summary.message
    assert ("embed", "not_embedded") in [(row.stage, row.reason) for row in index.lineage("/")]
    assert index.find("car") == {"/"}

    server.trouble = lambda _: None
    assert index.crawl().status == "succeeded"
    assert Client(engine).find("automobile")
    server.close()
    assert (Client(engine).find("automobile"), len(Client(engine).find("car"))) == ([], 1)


def test_the_old_vectors_of_a_changed_document_are_not_used(index, server, add, engine):
    add(guide="Wash the car.", other="Ask a doctor.")
    reindex(index)
    add(guide="Boil marmalade.")
    assert [hit.url for hit in Client(engine).find("automobile")] == ["https://example.org/other"]


@pytest.mark.parametrize("change", [{"model": "large"}, {"dimensions": 8}, {"passage_prefix": "passage: "}])
def test_a_changed_model_embeds_all_again_but_a_wrong_one_loses_nothing(index, server, add, engine, change):
    add(cars="car", health="doctor")
    reindex(index)
    index.settings["embeddings"] |= change
    server.trouble = lambda _: error(404, "No such model")
    assert reindex(index).has_failed
    server.trouble = lambda _: None
    assert first(engine, "physician") == "health"

    server.take_texts()
    reindex(index)
    assert (len(server.take_texts()), vector_count(index)) == (2, 2)
    assert first(engine, "physician") == "health"


def test_vectors_of_another_length_under_the_same_name_replace_all_the_old_ones(index, server, add):
    add(cars="car")
    reindex(index)
    server.dimensions = 8
    add(health="doctor")
    assert reindex(index).status == "succeeded"
    assert index.sql("select vector_dims(embedding) from sitedex.passage_vector") == [(8,), (8,)]


@pytest.mark.parametrize("status", [400, 500])
def test_a_text_that_the_service_refuses_costs_only_its_own_vector_until_it_is_accepted(
    index, server, add, engine, status
):
    add(bad=sectioned({"Cars": "car", "Jam": "marmalade"}), health="doctor")
    server.trouble = lambda texts: "marmalade" in str(texts) and error(status, "Filtered")
    for _ in range(2):
        assert (reindex(index).status, vector_count(index)) == ("succeeded", 2)
    warning = index.lineage("https://example.org/bad")[-1]
    assert (warning.reason, warning.detail.endswith(f"HTTP {status}: Filtered")) == ("not_embedded", True)
    assert (first(engine, "physician"), first(engine, "automobile")) == ("health", "bad")

    server.trouble = lambda _: None
    server.take_texts()
    reindex(index)
    reindex(index)
    assert (server.take_texts(), vector_count(index)) == (["Jam\nmarmalade"], 3)


@pytest.mark.parametrize("has_vectors", [False, True])
def test_a_service_that_refuses_every_passage_fails_the_crawl_soon(index, server, add, monkeypatch, has_vectors):
    monkeypatch.setattr("sitedex.embed.stage._REFUSED_BEFORE_A_CHECK", 2)
    monkeypatch.setattr("sitedex.embed.documents._BATCH_LIMITS", {"documents": 1, "words": 100})
    if has_vectors:
        add(cars="car")
        reindex(index)
    add(a="jam", b="tea", c="doctor")
    server.trouble = lambda texts: texts != ["test"] and error(400, "Filtered")
    summary = reindex(index)
    assert (summary.reason, summary.message.endswith("HTTP 400: Filtered")) == ("embedding_failed", True)
    assert "doctor" not in server.take_texts()


@pytest.mark.parametrize("others", [{}, {"health": "doctor"}])
@pytest.mark.parametrize("has_vectors", [False, True])
def test_a_vector_of_a_stray_length_costs_only_itself(index, server, add, others, has_vectors):
    server.alter = lambda text, item: item | {"embedding": [1, 2]} if text == "jam" else item
    add(cars="car")
    if has_vectors:
        reindex(index)
    add(a_stray="jam", **others)
    assert (reindex(index).status, vector_count(index)) == ("succeeded", 1 + len(others))
    assert [row.dimensions for row in index.rows("embedding_models", "site")] == [32]
    assert index.lineage("https://example.org/a_stray")[-1].reason == "not_embedded"


@pytest.mark.parametrize("dimensions", [3072, 4096])
def test_long_vectors_are_searched_through_an_index(index, server, add, engine, monkeypatch, dimensions):
    monkeypatch.setattr(vectors, "SMALLEST_INDEXED", 1)
    server.dimensions = dimensions
    add(cars="car", health="doctor")
    reindex(index)
    scans = "select pg_stat_get_xact_numscans(indexrelid) from pg_index where indexrelid::regclass::text ~ 'hnsw'"
    with engine.begin() as connection:
        search = "select url from sitedex.find(embedding => %s::real[])"
        found = connection.exec_driver_sql(search, (vector_of("doctor", dimensions),)).scalar()
        assert (found, connection.exec_driver_sql(scans).scalar() > 0) == ("https://example.org/health", True)


def test_an_upgrade_redoes_what_a_local_model_made_and_what_a_service_refused(index, server, add, engine):
    def upgrade(*damage):
        for statement in (*damage, "alter table sitedex.embedded_document drop redo"):
            index.sql(statement)
        [migration] = (MIGRATIONS / "versions").glob("*_vectors.sql")
        index.sql(migration.read_text())

    def stored():
        return index.sql("select embedding::text from sitedex.passage_vector order by page_id")

    add(cars="car", health="doctor")
    reindex(index)
    server.take_texts()
    upgrade("delete from sitedex.passage_vector where page_id = (select min(page_id) from sitedex.document)")
    reindex(index)
    assert server.take_texts() == ["car"]

    index.settings["embeddings"] = {"model": MODEL}
    reindex(index)
    right = stored()
    upgrade("update sitedex.passage_vector set embedding = embedding + embedding")
    assert first(engine, "physician") == "health"
    reindex(index)
    assert stored() == right


def test_the_key_comes_from_a_connection_and_the_client_reads_its_variable(index, server, add, engine, monkeypatch):
    add(health="doctor")
    index.settings["embeddings"] |= {"conn_id": "key", "query_prefix": "query: "}
    index.connections["key"] = Login("key", password="hunter/2")
    reindex(index)
    assert first(engine, "physician") is None
    monkeypatch.setenv("AIRFLOW_CONN_KEY", "http://:hunter%2F2@")
    assert first(engine, "physician") == "health"
    assert [(each["input"], each["authorization"]) for each in server.requests] == [
        (["doctor"], "Bearer hunter/2"),
        (["query: physician"], "Bearer hunter/2"),
    ]
    assert "hunter" not in str(index.rows("embedding_models", "site"))


def test_progress_is_told_while_the_stage_works(index, server, add, engine):
    add(cars="car")
    reindex(index)
    add(health="doctor")
    seen = []
    server.trouble = lambda _: seen.append(embedding_progress(engine, "test"))
    reindex(index)
    assert (seen, embedding_progress(engine, "test")) == ([StageProgress("embed", 1, 1)], None)


def test_two_runs_at_once_embed_each_passage_once(index, server, add):
    add(**{f"page{number}": f"text {number}" for number in range(5)})
    runs = [open_run(index.context, Job(site="test", kind=JobKind.REINDEX)) for _ in range(2)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(embed, runs))
    assert len(server.take_texts()) == 5


def test_sites_that_end_together_all_get_their_indexes(index, embedding_server, engine, monkeypatch):
    def embed_site(name):
        Index(engine).add({"cars": "car"}, site=name)
        site = Site(name=name, embeddings=embedding_server.settings())
        embed(open_run(Context(engine, lambda _: site, {}.get), Job(site=name, kind=JobKind.REINDEX)))

    def answer_together(_):
        together.wait()

    monkeypatch.setattr(vectors, "SMALLEST_INDEXED", 1)
    together, embedding_server.trouble = Barrier(3, timeout=PATIENCE_SECONDS), answer_together
    with ThreadPoolExecutor() as threads:
        list(threads.map(embed_site, ["a", "b", "c"]))
    assert index.sql("select indisvalid from pg_index where indexrelid::regclass::text ~ 'hnsw'") == [(True,)] * 3


def test_vectors_go_with_their_document_their_setting_and_their_site(index, server, add, engine, monkeypatch):
    def indexes():
        return index.sql("select count(*) from pg_indexes where starts_with(indexname, 'passage_vector_hnsw')")[0][0]

    def take_down_meanwhile(_):
        remove_urls(engine, ["https://example.org/secret"], None)

    monkeypatch.setattr(vectors, "SMALLEST_INDEXED", 2)
    add(cars="car", health="doctor", secret="marmalade")
    server.trouble = take_down_meanwhile
    reindex(index)
    assert (vector_count(index), indexes()) == (2, 1)
    remove_urls(engine, ["https://example.org/cars"], None)
    assert vector_count(index) == 1

    settings = index.settings.pop("embeddings")
    reindex(index)
    assert vector_count(index) == 0
    index.settings["embeddings"] = settings
    reindex(index)
    assert (vector_count(index), indexes()) == (1, 0)
    remove_site(engine, "test")
    assert vector_count(index) == 0
