import pytest

from sitedex.admin import takedown
from sitedex.admin.takedown import allow_urls, remove_site, remove_urls
from sitedex.errors import UsageError
from sitedex.report import stage as report
from tests.support.index import rows_read
from tests.support.website import article, redirect


def test_a_removed_url_and_its_duplicates_stay_out_until_allowed(index, website, engine):
    website.add("/", links=["/a", "/a-copy", "/hop"])
    website["/a"] = website["/a-copy"] = article("a", "About medlars.")
    website["/hop"] = redirect("/a")
    index.crawl()

    removed = remove_urls(engine, [website.url("/a"), website.url("/later")], None)

    assert removed == [("test", website.url("/a"), True), ("test", website.url("/a-copy"), False)]
    assert index.paths == {"/"}
    assert index.sql("select count(*) from sitedex.content") == [(1,)]

    website.add("/", links=["/a", "/later"])
    website.add("/later")
    index.crawl()
    assert index.paths == {"/"}
    assert {index.state(path) for path in ["/a", "/a-copy", "/later"]} == {("skipped", "removed")}

    allow_urls(engine, [website.url("/a")], None)
    index.crawl()
    assert (index.paths, index.state("/a-copy")[0]) == ({"/", "/a"}, "duplicate")


def test_a_crawl_under_way_cannot_bring_a_removed_url_back(index, website, engine):
    website.add("/", links=["/a"])
    website["/a"] = lambda _: remove_urls(engine, [website.url("/a")], "test") and article("a")

    index.crawl()

    assert (index.paths, index.state("/a")) == ({"/"}, ("skipped", "removed"))


def test_removal_from_one_site_spares_the_others(index, website, engine, monkeypatch):
    monkeypatch.setattr("sitedex.admin.maintenance.BATCH_SIZE", 2)
    website.fill(2)
    for name in ("other", "test"):
        index.settings["name"] = name
        index.crawl()

    remove_urls(engine, [website.url("/p0")], "other")
    index.crawl()
    assert index.paths == {"/", "/p0", "/p1"}

    assert remove_site(engine, "test") == 3
    assert index.sql("select site, count(*) from sitedex.documents group by site") == [("other", 2)]
    assert index.sql("select count(*) from sitedex.event where page_id not in (select id from sitedex.page)") == [(0,)]
    for table in ("term", "word", "collection"):
        assert index.sql(f"select count(distinct site_id) from sitedex.{table}") == [(1,)]
    with pytest.raises(UsageError, match="no site 'test'"):
        remove_site(engine, "test")

    remove_urls(engine, [website.url("/p1")], "other")
    assert index.sql("select documents from sitedex.collection") == [(1,)]


def test_a_takedown_and_the_look_for_work_read_few_pages_of_a_large_site(index, website):
    website.add("/")
    index.crawl()
    [(site_id,)] = index.sql("select id from sitedex.site")
    index.sql(
        "insert into sitedex.page (site_id, crawl_id, url, host, role, found_via, depth, status)"
        " select site_id, crawl_id, url || n, host, role, 'link', 1, status"
        " from sitedex.page, generate_series(1, 3000) as n where status = 'indexed'"
    )
    index.sql("analyze sitedex.page")

    with index.engine.begin() as connection:
        before = rows_read(connection)
        takedown.SQL.forbid(connection, urls=[website.url()], site=None)
        assert report.SQL.has_work(connection, site_id=site_id).scalar() is False
        assert rows_read(connection) - before < 50
