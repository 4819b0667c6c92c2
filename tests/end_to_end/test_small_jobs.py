"""A job's cost follows its own pages, not the size of its site."""

from collections import Counter

import pytest
from sqlalchemy import event

from sitedex.admin.takedown import allow_urls, remove_urls
from sitedex.clean import link_texts
from sitedex.discover import recheck
from sitedex.discover.stage import discover
from sitedex.job import Addition, Job, JobKind
from sitedex.store.state import frontier, mass_change
from sitedex.store.state.runs import open_run
from sitedex.store.transitions import leasing, removal

PAGES = 3000
ROWS_READ = """
    select coalesce(sum(seq_tup_read + idx_tup_fetch), 0) from pg_stat_xact_user_tables
    where relname in ('page', 'document')
"""


def grow(index):
    """Gives the site many settled pages, half of them with a document and half rejected."""
    index.sql(
        """
        with pages as (
            insert into sitedex.page (site_id, crawl_id, checked_in, url, host, role, found_via, depth, status, reason)
            select site_id, crawl_id, checked_in, url || n, host, role, 'link', 1,
                (array['indexed', 'skipped'])[n %% 2 + 1], (array[null, 'trap'])[n %% 2 + 1]
            from sitedex.page, generate_series(1, %s) as n where found_via = 'start'
            returning *
        ), counted as (
            update sitedex.collection set documents = documents + (select count(*) from pages where reason is null)
        )
        insert into sitedex.document (
            page_id, site_id, url, keywords, tags, content_type, file_type, metadata, content, clean_text,
            search_vector, stemmer, word_count
        )
        select id, site_id, url, '{}', '{}', 'text/html', 'html', '{}', '', '', '', 'english', 0
        from pages where reason is null
        """,
        PAGES,
    )


def count_rows_read(engine):
    """For each statement from now on, the rows of pages and documents that it reads."""
    reads = Counter()

    def counter(sign):
        def count(connection, cursor, statement, *_):
            reads[statement] += sign * cursor.connection.execute(ROWS_READ).fetchone()[0]

        return count

    event.listen(engine, "before_cursor_execute", counter(-1))
    event.listen(engine, "after_cursor_execute", counter(1))
    return reads


@pytest.mark.parametrize("statistics_are_from", [None, "fetch", "extract"])
def test_an_add_does_not_read_the_sites_other_pages(index, website, statistics_are_from):
    website.add("/")
    website.add("/new", "Quince.")
    index.crawl()
    grow(index)
    index.sql("update sitedex.page set stage = %s", statistics_are_from)
    index.sql("analyze sitedex.page, sitedex.document")
    index.sql("update sitedex.page set stage = null")
    reads = count_rows_read(index.engine)

    summary = index.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/new")),))

    assert {statement[:150]: count for statement, count in reads.items() if count > PAGES / 10} == {}
    assert (summary.urls, summary.loaded, summary.documents) == (1, 1, PAGES / 2 + 2)


def test_a_resumed_crawl_judges_its_urls_again_only_under_new_rules(index, website, monkeypatch):
    def judged_by_a_new_run():
        judged.clear()
        discover(open_run(index.context, Job(site="test")))
        return len(judged)

    website.fill(4)
    index.crawl()
    remove_urls(index.engine, [website.url("/gone")], None)
    decide, judged = recheck._decide, []
    monkeypatch.setattr(recheck, "_decide", lambda row, *others: judged.append(row) or decide(row, *others))

    assert [judged_by_a_new_run(), judged_by_a_new_run()] == [5, 0]
    index.settings["exclude"] = "/nowhere"
    assert [judged_by_a_new_run(), judged_by_a_new_run()] == [5, 0]
    allow_urls(index.engine, [website.url("/gone")], None)
    assert judged_by_a_new_run() == 5


def test_an_unchanged_recrawl_leaves_out_the_steps_that_can_find_nothing(index, website):
    website.fill(3)
    index.crawl()
    statements = set()
    event.listen(index.engine, "before_cursor_execute", lambda *call: statements.add(call[2]))

    assert index.crawl().unchanged == 4

    needless = [
        leasing.release_expired,
        frontier.SQL.refresh_statistics,
        mass_change.SQL.suspect_pages,
        link_texts.SQL.changed_texts,
        removal.remove,
    ]
    assert leasing.release.sql in statements
    assert [query for query in needless if query.sql in statements] == []
