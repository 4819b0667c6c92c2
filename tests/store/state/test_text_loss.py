import pytest

from sitedex import extract
from sitedex.job import Addition, Job, JobKind
from sitedex.pipeline import run_directly
from sitedex.store.state import text_loss
from sitedex.store.state.runs import open_run
from tests.support.website import Response, article, filler

PATHS = [f"/p{number}" for number in range(14)]
WRONG = {"remove_selectors": [".more"]}
SHORT_RUNS = {"max_run_minutes": 1e-6, "concurrency": 1, "delay": 0.001}


def publish(website, path, more=8):
    website[path] = article(path, f'</p><p class="more">{filler(path + "more", more)}</p><p>')


@pytest.fixture
def site(index, website):
    website.add("/", links=PATHS)
    for path in PATHS:
        publish(website, path)
    return index


def test_a_start_page_that_has_shrunk_was_still_read(site, website):
    website.add("/", filler("home", 20), links=PATHS)
    site.crawl()
    website.add("/", links=PATHS)
    site.settings["extract"] = WRONG
    assert (site.crawl().reason, site.state("/")) == ("text_loss", ("indexed", "text_loss"))


def contents(index):
    return {path: row.content for path, row in index.documents.items()}


@pytest.mark.parametrize("kind", [JobKind.CRAWL, JobKind.REINDEX])
def test_a_wrong_selector_is_held_until_it_is_mended_or_approved(site, kind):
    site.settings["keep_raw"] = True
    site.crawl()
    before = contents(site)
    site.settings["extract"] = WRONG

    for _ in range(2):
        summary = site.crawl(kind=kind)
        assert (summary.reason, summary.held, summary.needs_approval) == ("text_loss", 14, True)
        assert (contents(site), site.state("/p1")) == (before, ("indexed", "text_loss"))

    site.settings["extract"] = {}
    assert (site.crawl(kind=kind).status, contents(site), site.state("/p1")) == ("succeeded", before, ("indexed", None))
    site.settings["extract"] = WRONG
    assert site.crawl(kind=kind).reason == "text_loss"
    assert (site.crawl(kind=kind, allow_deletions=True).status, site.state("/p1")) == ("succeeded", ("indexed", None))
    assert filler("/p1more") not in contents(site)["/p1"]


@pytest.mark.parametrize(
    ("shrunken", "more", "share", "held"), [(11, 0, 0.2, 11), (10, 0, 0.2, 0), (14, 4, 0.2, 0), (11, 0, 0.5, 0)]
)
def test_all_three_limits_must_be_passed_however_many_runs_it_takes(site, website, shrunken, more, share, held):
    site.crawl()
    before = contents(site)
    for path in PATHS[:shrunken]:
        publish(website, path, more)
    site.settings |= SHORT_RUNS | {"max_delete_share": share}
    site.runs = 0

    summary = site.crawl()

    assert site.runs > 2
    assert (summary.held, summary.loaded, summary.has_failed) == (held, shrunken - held, bool(held))
    assert sum(text != before[path] for path, text in contents(site).items()) == shrunken - held


@pytest.mark.parametrize(
    ("runs", "most_waiting", "loaded"), [({}, 0, ["/p1"]), (SHORT_RUNS, 1, ["/p1"]), (SHORT_RUNS, 0, ["/p0", "/p1"])]
)
def test_the_brake_also_holds_the_small_losses_but_no_gain(site, website, monkeypatch, runs, most_waiting, loaded):
    monkeypatch.setattr(text_loss, "MOST_SMALL_LOSSES_WAITING", most_waiting)
    site.crawl()
    before = contents(site)
    for path in PATHS:
        publish(website, path, {"/p0": 7, "/p1": 9}.get(path, 0))
    site.settings |= runs

    summary = site.crawl()

    changed = [path for path, text in contents(site).items() if text != before[path]]
    assert (summary.held, changed) == (14 - len(loaded), loaded)


def leave_waiting(site, website):
    """Begins a crawl in which /p0 would lose a little, and stops between two of its runs."""
    site.crawl()
    before = contents(site)
    publish(website, "/p0", 7)
    website.visits.clear()
    site.settings |= SHORT_RUNS
    while not website.visits_to("/p0"):
        assert run_directly(site.context, Job(site="test")).needs_another_run
    assert contents(site) == before
    del site.settings["max_run_minutes"]
    return before


def test_an_add_that_joins_a_crawl_loads_its_own_page_at_once(site, website):
    before = leave_waiting(site, website)
    publish(website, "/p13", 0)

    assert site.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/p13")),)).status == "running"

    assert [path for path, text in contents(site).items() if text != before[path]] == ["/p13"]
    website.add("/p0", "Medlars.")
    site.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/p0")),))
    assert site.find("medlars") == {"/p0"}


@pytest.mark.parametrize("kind", [JobKind.CRAWL, JobKind.REINDEX])
def test_a_waiting_page_is_loaded_by_the_latest_settings(site, website, kind):
    leave_waiting(site, website)
    site.settings["language"] = "de"
    site.crawl(kind=kind)
    assert site.documents["/p0"].language == "de"


def test_a_reindex_reads_a_waiting_page_again(site, website):
    site.settings["keep_raw"] = True
    leave_waiting(site, website)
    site.settings |= {"extract": WRONG, "max_delete_share": 1}
    site.crawl(kind=JobKind.REINDEX)
    assert contents(site)["/p0"] == filler("/p0")


def test_a_held_page_fails_again_on_304_and_may_grow_once_it_is_mended(site, website):
    def publish_with_etag(path, more):
        publish(website, path, more)
        etag, page = f'"{more}"', website.answers[path]
        website[path] = lambda visit: (
            Response(status=304) if visit.headers["If-None-Match"] == etag else Response(page, headers={"ETag": etag})
        )

    for more, reason in (8, None), (0, "text_loss"), (0, "text_loss"), (8, None), (9, None):
        for path in PATHS:
            publish_with_etag(path, more)
        outcome = run_directly(site.context, Job(site="test"))
        assert (outcome.summary.reason, outcome.needs_another_run) == (reason, False)
        assert filler("/p1more", max(8, more)) in contents(site)["/p1"]


def test_a_transform_that_cuts_text_is_held(site, tmp_path, monkeypatch):
    site.crawl()
    before = contents(site)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.py").write_text("def run(d):\n    d.content = d.content[:100]\n    return d\n")
    site.settings["transform"] = "rules.run"
    for kind in JobKind.REINDEX, JobKind.CRAWL:
        assert (site.crawl(kind=kind).reason, contents(site)) == ("text_loss", before)


def test_a_reindex_without_bodies_never_loads_a_held_text(site):
    site.crawl()
    before = contents(site)
    site.settings["extract"] = WRONG
    site.crawl()
    site.settings |= {"extract": {}, "language": "de"}

    assert (site.crawl(kind=JobKind.REINDEX).status, contents(site)) == ("succeeded", before)
    assert (site.crawl().status, contents(site)) == ("succeeded", before)


def test_a_reindex_that_joins_a_crawl_fails_by_itself(site):
    site.settings["keep_raw"] = True
    site.crawl()
    open_run(site.context, Job(site="test"))
    site.settings["extract"] = WRONG
    assert site.crawl(kind=JobKind.REINDEX).reason == "text_loss"

    site.settings["extract"] = {}
    assert (site.crawl(kind=JobKind.REINDEX).status, site.crawl().status) == ("running", "succeeded")


def test_only_the_first_reading_by_a_new_release_is_let_through(site, website, monkeypatch):
    site.crawl()
    monkeypatch.setattr(extract, "RULES_VERSION", extract.RULES_VERSION + 1)
    site.settings["language"] = "de"
    site.crawl(kind=JobKind.REINDEX)  # It loads the earlier release's texts again.
    for path in PATHS:
        publish(website, path, 0)
    assert site.crawl().loaded >= 14

    for path in PATHS:
        website[path] = f"<main><p>{filler(path, 2)}</p></main>"
    assert site.crawl().reason == "text_loss"
    assert site.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/p1")),)).loaded == 1
