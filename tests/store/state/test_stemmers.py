"""The server's stemmers change, as they do between PostgreSQL's major versions."""

import pytest

from sitedex import pipeline
from sitedex.cli import doctor_checks
from sitedex.errors import UsageError
from sitedex.job import Job, JobKind
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import open_run
from tests.support.website import Response


@pytest.fixture
def index(index, website, database_url, monkeypatch):
    monkeypatch.setenv("SITEDEX_DATABASE_URL", database_url)
    website.add("/", "The skies cleared.", links=["/a"])
    website.add("/a", "Under grey skies.")
    # Porter's first stemmer makes "ski" of "skies", where the English one makes "sky".
    use_stemmer(index, "porter")
    return index


def use_stemmer(index, algorithm):
    index.sql(f"alter text search dictionary pg_catalog.english_stem (language = '{algorithm}')")


def doctor():
    try:
        return doctor_checks.database(asks_airflow=False)
    except UsageError as error:
        return str(error)


@pytest.mark.parametrize("recrawl", ["always", "adaptive"])
@pytest.mark.parametrize("kind", [JobKind.REINDEX, JobKind.CRAWL])
def test_doctor_tells_of_new_stems_until_the_documents_are_rebuilt(index, website, kind, recrawl):
    index.settings["recrawl"] = recrawl
    index.crawl()
    assert "reindex" not in doctor()
    use_stemmer(index, "english")
    assert index.find("sky") == set()
    assert "`sitedex reindex --site test`" in doctor()
    website.visits.clear()

    assert index.crawl(kind=kind).loaded == 2

    assert index.find("sky") == index.find("skies") == {"/", "/a"}
    assert bool(website.visits) is (kind is JobKind.CRAWL)
    assert "reindex" not in doctor()
    assert index.crawl(kind=kind).loaded == 0


def test_a_document_that_the_crawl_could_not_fetch_is_still_told_of(index, website):
    index.crawl()
    use_stemmer(index, "english")
    website["/a"] = Response(status=403)
    index.crawl()
    assert "reindex" in doctor()
    assert index.crawl(kind=JobKind.REINDEX).loaded == 1
    assert index.find("sky") == {"/", "/a"}


def test_pages_that_were_cleaned_before_the_change_are_not_loaded_with_their_old_stems(index):
    run = open_run(index.context, Job(site="test"))
    for stage in [Stage.DISCOVER, Stage.FETCH, Stage.EXTRACT, Stage.CLEAN]:
        pipeline.STAGES[stage](run)
    use_stemmer(index, "english")
    index.crawl()
    assert index.find("sky") == {"/", "/a"}
