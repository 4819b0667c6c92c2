"""`--allow-deletions` serves the command that has it, and what that command names."""

import pytest

from sitedex.discover.stage import discover
from sitedex.fetch.stage import fetch
from sitedex.job import Addition, Job, JobKind
from sitedex.store.state.runs import open_run
from tests.support.website import article, redirect

ONE_REQUEST_A_RUN = {"max_run_minutes": 1e-6, "concurrency": 1, "delay": 0.001}


@pytest.fixture
def paths(index, website):
    paths = website.fill(13)
    index.crawl()
    return paths


def interrupted(index, **fields):
    run = open_run(index.context, Job(site="test", **fields))
    discover(run)
    fetch(run)


def additions(website, paths):
    return {"kind": JobKind.ADD, "additions": tuple(Addition(website.url(path)) for path in paths)}


def lose(website, paths):
    for path in paths:
        del website[path]


def test_an_interrupted_approval_does_not_lift_the_brake_for_the_next_command(index, website, paths):
    lose(website, paths)
    interrupted(index, allow_deletions=True)
    assert (index.crawl().reason, len(index.paths)) == ("deletions_held", 14)


@pytest.mark.parametrize("kind", [JobKind.CRAWL, JobKind.REINDEX, JobKind.ADD])
def test_no_other_commands_approval_lets_a_mass_change_through(index, website, paths, kind):
    website.answers |= dict.fromkeys(paths, article("notice", "Back after the medlars."))
    interrupted(index, allow_deletions=kind is JobKind.CRAWL)
    if kind is not JobKind.CRAWL:
        index.crawl(allow_deletions=True, **(additions(website, ["/"]) if kind is JobKind.ADD else {"kind": kind}))
    assert (index.crawl().reason, index.find("medlars")) == ("mass_change", set())


@pytest.mark.parametrize("is_an_addition", [False, True])
def test_approval_passes_to_the_runs_that_continue_it(index, website, paths, is_an_addition):
    lose(website, paths[:11])
    index.settings |= ONE_REQUEST_A_RUN
    index.runs = 0

    crawl = index.crawl(allow_deletions=True, **(additions(website, paths) if is_an_addition else {}))

    assert (crawl.status, crawl.removed, index.runs > 1) == ("succeeded", 11, True)


def test_an_approved_addition_to_an_open_crawl_removes_its_own_url_alone(index, website, paths):
    lose(website, paths)
    interrupted(index)

    index.crawl(allow_deletions=True, **additions(website, ["/p0"]))

    assert (index.crawl().reason, index.paths) == ("deletions_held", {"/", *paths[1:]})


def test_an_approved_addition_does_not_approve_an_interrupted_one(index, website, paths):
    lose(website, paths)
    website["/p0"] = redirect("/", 302)
    interrupted(index, **additions(website, paths[1:]))

    crawl = index.crawl(allow_deletions=True, **additions(website, ["/p0"]))

    assert (crawl.reason, crawl.removed, crawl.held, index.paths) == ("deletions_held", 1, 12, {"/", *paths[1:]})
