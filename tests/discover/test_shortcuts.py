"""A shorter path reaches the pages below it."""

from sqlalchemy import event

from sitedex.discover.shortcuts import take_shortcuts
from sitedex.job import Job
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import open_run
from sitedex.store.state.workers import staged

CHAIN = """
with pages as (
    insert into sitedex.page (id, site_id, crawl_id, url, host, role, found_via, depth, status, reason)
    overriding system value
    select n, %s, %s, 'http://a/' || n, 'a', 'page', 'link', n - 1, 'skipped', case when n = %s then 'max_depth' end
    from generate_series(1, %s) as n
    returning id
)
insert into sitedex.link (source_id, target_id, anchor_text) select id - 1, id, '' from pages union all select 1, 3, ''
"""
ROWS_READ = "select sum(seq_tup_read + idx_tup_fetch) from pg_stat_xact_user_tables where relname in ('page', 'link')"


def test_the_rows_read_for_a_shortcut_grow_as_its_chain_does(index):
    def rows_read(length):
        index.settings["max_depth"] = length - 2
        run = open_run(index.context, Job(site="test"))
        index.sql("truncate sitedex.page, sitedex.link cascade")
        index.sql(CHAIN, run.site_id, run.crawl_id, length, length)
        index.sql("analyze sitedex.page, sitedex.link")
        counts = []

        def count(connection):
            counts.append(connection.connection.driver_connection.execute(ROWS_READ).fetchone()[0] or 0)

        @staged(Stage.FETCH)
        def shorten(worker):
            for moment in "begin", "commit":
                event.listen(index.engine, moment, count)
            assert take_shortcuts(worker)
            for moment in "begin", "commit":
                event.remove(index.engine, moment, count)

        shorten(run)
        assert index.state(f"http://a/{length}") == ("queued", None)
        return counts[-1] - counts[0]

    assert 5 < rows_read(300) / rows_read(30) < 13


def test_unchanged_pages_below_a_shortcut_get_their_depth(index, website):
    for path, link in ("/", "/a"), ("/a", "/b"), ("/b", "/c"), ("/c", "/"):
        website.add(path, links=[link])
    index.crawl()
    website.add("/", links=["/a", "/b"])

    index.crawl()

    assert index.urls["/c"].depth == 2


def test_a_nofollow_link_is_no_shortcut(index, website):
    website.add("/", links=["/a"])
    website.add("/a", links=["/b"])
    index.settings["max_depth"] = 1
    index.crawl()
    website.add("/", links=["/a"], extra='<a rel="nofollow" href="/b">B</a>')

    index.crawl()

    assert (index.state("/b"), website.visits_to("/b")) == (("skipped", "max_depth"), [])


def test_next_pages_below_a_shortcut_get_their_depth_and_a_path_without_a_circle(index, website):
    for path, link in ("/", "/a"), ("/a", "/b"), ("/b", "/one"):
        website.add(path, links=[link])
    for path, following in ("/one", "/two"), ("/two", "/three"), ("/three", "/two"):
        website.add(path, extra=f'<a rel="next" href="{following}">Next</a>')
    index.crawl()
    website.add("/", links=["/a", "/one"])

    index.crawl()

    found = {path: (index.urls[path].depth, index.path(index.urls[path].found_on)) for path in ("/two", "/three")}
    assert found == {"/two": (1, "/one"), "/three": (1, "/two")}
