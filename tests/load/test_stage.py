"""Loads that run beside other work."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from sitedex.admin.takedown import remove_urls
from sitedex.job import Job
from sitedex.load import stage
from sitedex.pipeline import STAGES
from sitedex.store.state import workers
from sitedex.store.state.runs import open_run
from tests.support.command import PATIENCE_SECONDS, wait_until
from tests.support.website import article

WAITING = "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"


@pytest.fixture
def cleaned_run(index, website):
    """Returns a run in which these pages, and no others, wait to be loaded."""

    def prepare(pages):
        website.answers |= pages
        index.settings["start_urls"] = [website.url(path) for path in pages]
        run = open_run(index.context, Job(site="test"))
        for work in list(STAGES.values())[:-1]:
            work(run)
        return run

    return prepare


@pytest.fixture
def around_writing(monkeypatch):
    def patch(before=lambda _: None, after=lambda _: None):
        def upsert(connection, site_id, documents):
            before(documents)
            write(connection, site_id, documents)
            after(documents)

        monkeypatch.setattr(stage, "upsert_documents", upsert)

    write = stage.upsert_documents
    return patch


def test_the_site_is_not_locked_while_documents_are_written(index, cleaned_run, around_writing):
    run, free = cleaned_run({"/a": article("a")}), []
    around_writing(
        after=lambda _: free.extend(index.sql("select name from sitedex.site for no key update skip locked"))
    )
    assert (stage.load(run), free) == ({"loaded": 1}, [("test",)])


def test_copies_that_two_workers_write_at_once_give_one_document(index, cleaned_run, around_writing, monkeypatch):
    run = cleaned_run({"/a": article("same", "About medlars."), "/b": article("same", "About medlars.")})
    monkeypatch.setattr(workers, "BATCH_PAGES", 1)
    both, writes = Barrier(2, timeout=PATIENCE_SECONDS), []

    def meet(documents):
        writes.append(len(documents))
        if len(writes) <= 2:
            both.wait()

    around_writing(before=meet)
    with ThreadPoolExecutor() as threads:
        list(threads.map(stage.load, [run, run]))

    assert (writes[:2], index.find("medlars"), index.state("/b")) == ([1, 1], {"/a"}, ("duplicate", "duplicate"))
    assert index.sql("select max(documents) from sitedex.term union select documents from sitedex.collection") == [(1,)]


def test_a_page_that_is_taken_down_before_it_is_written_stays_out(index, cleaned_run, engine, website, monkeypatch):
    run = cleaned_run({"/a": article("a"), "/b": article("b")})
    unpack = stage.unpack
    monkeypatch.setattr(
        stage, "unpack", lambda *given: remove_urls(engine, [website.url("/a")], None) and unpack(*given)
    )
    assert (stage.load(run), index.paths) == ({"loaded": 1}, {"/b"})


@pytest.mark.parametrize("site", ["test", None])
def test_a_takedown_waits_for_a_document_that_is_being_written(
    index, cleaned_run, around_writing, engine, website, site
):
    run = cleaned_run({"/a": article("a")})
    with ThreadPoolExecutor() as threads:
        takedowns = []

        def take_down(_):
            takedowns.append(threads.submit(remove_urls, engine, [website.url("/a")], site))
            wait_until(lambda: index.sql(WAITING))

        around_writing(after=take_down)
        stage.load(run)
    assert ([page.had_document for page in takedowns[0].result()], index.paths) == ([True], set())


def test_a_batch_with_much_text_is_loaded_in_parts(index, cleaned_run, around_writing, monkeypatch):
    run, sizes = cleaned_run({f"/{name}": article(name, "Medlars. " * 100) for name in "abcde"}), []
    monkeypatch.setattr(workers, "PART_CHARACTERS", 1800)
    around_writing(before=lambda documents: sizes.append(len(documents)))
    assert (stage.load(run), sizes) == ({"loaded": 5}, [2, 2, 1])
