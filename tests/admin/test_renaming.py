import pytest
from typer.testing import CliRunner

from sitedex.admin.grants import grant
from sitedex.admin.renaming import rename_site
from sitedex.admin.takedown import remove_urls
from sitedex.cli.main import app
from sitedex.discover.stage import discover
from sitedex.errors import UsageError
from sitedex.fetch.stage import fetch
from sitedex.job import Job
from sitedex.status.runs import starting_run
from sitedex.store.state.runs import open_run


def read_as(engine, role, query):
    with engine.begin() as connection:
        connection.exec_driver_sql(f"set local role {role}")
        return connection.exec_driver_sql(query).all()


def test_documents_history_grants_takedowns_and_the_feed_follow_a_rename(index, website, engine, database_url, role):
    website.add("/", "About medlars.", links=["/secret"])
    website.add("/secret")
    first = index.crawl()
    remove_urls(engine, [website.url("/secret")], "test")
    grant(engine, role, ["test"])
    ((last_id,),) = read_as(engine, role, "select max(change_id) from sitedex.changes")

    result = CliRunner().invoke(app, ["rename", "test", "orchard"], env={"SITEDEX_DATABASE_URL": database_url})

    assert (result.exit_code, "sites file" in result.stderr) == (0, True)
    assert read_as(engine, role, "select site from sitedex.find('medlars', site => 'orchard')") == [("orchard",)]
    news = f"select change, site, url from sitedex.changes where change_id > {last_id} order by change_id"
    assert read_as(engine, role, news) == [("removed", "test", website.url()), ("added", "orchard", website.url())]
    assert starting_run(engine, first.crawl_id, first.kind).job.site == "orchard"

    index.settings["name"] = "orchard"
    assert (index.crawl().unchanged, index.paths, len(index.rows("crawls", "crawl_id"))) == (1, {"/"}, 2)

    index.settings["name"] = "test"
    index.crawl()
    assert index.paths == {"/", "/secret"}
    assert read_as(engine, role, "select site from sitedex.documents") == [("orchard",)]


def test_a_stopped_crawl_goes_on_under_the_new_name_only(index, website, engine):
    website.add("/")
    run = open_run(index.context, Job(site="test"))
    discover(run)

    rename_site(engine, "test", "orchard")

    with pytest.raises(UsageError, match="renamed to 'orchard'"):
        fetch(run)
    index.settings["name"] = "orchard"
    assert (index.crawl().crawl_id, index.paths) == (run.crawl_id, {"/"})


def test_a_refused_rename_says_why_and_changes_nothing(index, engine):
    for name in ("busy", "test"):
        index.settings["name"] = name
        discover(open_run(index.context, Job(site=name)))
    index.sql(
        "update sitedex.worker set lease_until = 'infinity' from sitedex.site where site.id = site_id and name = 'busy'"
    )

    for old, new, cause in [
        ("absent", "other", "no site 'absent'"),
        ("", "other", "no site ''"),
        ("test", "My Site", "not a site name"),
        ("test", "test", "already"),
        ("test", "busy", "there is a site 'busy'"),
        ("test", "topics", "results of topics"),
        ("busy", "other", "being crawled"),
    ]:
        with pytest.raises(UsageError, match=cause):
            rename_site(engine, old, new)

    assert index.sql("select request->>'site' from sitedex.run order by id") == [("busy",), ("test",)]
