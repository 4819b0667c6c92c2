"""The view sitedex.changes."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from sitedex.admin.grants import grant
from sitedex.admin.maintenance import Retention, trim
from sitedex.admin.takedown import remove_site, remove_urls
from sitedex.document import Section
from tests.support.search_index import ORIGIN, Index, document


class Reader:
    def __init__(self, engine, role="none"):
        self.engine, self.role, self.last_id = engine, role, 0

    def sql(self, statement, *parameters):
        with self.engine.begin() as connection:
            connection.exec_driver_sql(f"set local role {self.role}")
            return connection.exec_driver_sql(statement, parameters).all()

    def news(self):
        rows = self.sql("select * from sitedex.changes where change_id > %s order by change_id", self.last_id)
        self.last_id = rows[-1].change_id if rows else self.last_id
        return [(row.change, row.site, row.url.removeprefix(ORIGIN)) for row in rows]

    def is_behind(self):
        return bool(self.sql("select from sitedex.change_horizons where change_id > %s", self.last_id))


@pytest.fixture
def index(engine):
    return Index(engine)


@pytest.fixture
def reader(engine):
    return Reader(engine)


def test_only_what_apps_can_read_is_a_change(index, reader, engine):
    def linking(target):
        return document(sections=[Section("jam", markdown=f"[jam]({target})")])

    index.add({"same": "tea", "edited": "tea", "linked": linking("a"), "tagged": "tea", "gone": "tea"})
    assert {change for change, _, _ in reader.news()} == {"added"}
    index.add({"same": document("tea", margins=["Today is Monday"]), "edited": "jam", "linked": linking("b")})
    index.add({"tagged": "tea"}, tags=["new"])
    remove_urls(engine, [ORIGIN + "gone"], None)
    assert reader.news() == [
        ("changed", "docs", "edited"),
        ("changed", "docs", "linked"),
        ("changed", "docs", "tagged"),
        ("removed", "docs", "gone"),
    ]
    index.add({"same": "tea"}, extra_noise_words=["tea"])
    assert reader.news() == [("changed", "docs", "same")]
    remove_site(engine, "docs")
    assert [change for change, _, _ in reader.news()] == ["removed"] * 4
    assert index.sql("select from sitedex.pending_change") == []


def test_a_loader_that_commits_late_is_not_missed_and_one_that_fails_is_not_seen(index, reader, engine):
    with engine.connect() as slow, engine.connect() as failing:
        index.add_within(slow, {"a": "jam"}, site="slow")
        index.add_within(failing, {"a": "jam"}, site="failing")
        index.add({"b": "jam"}, site="quick")
        assert reader.news() == [("added", "quick", "b")]
        slow.commit()
    assert reader.news() == [("added", "slow", "a")]


def test_a_reader_beside_busy_loaders_misses_nothing(index, reader):
    sites = [f"site{number}" for number in range(4)]
    for site in sites:
        index.add({"a": "jam"}, site=site)

    def change_often(site):
        for _ in range(25):
            index.sql(
                "update sitedex.document set digest = digest # 1 from sitedex.site where id = site_id and name = %s",
                site,
            )

    seen = []
    with ThreadPoolExecutor() as threads:
        loaders = [threads.submit(change_often, site) for site in sites]
        while not all(loader.done() for loader in loaders):
            seen += reader.news()
    assert len(seen + reader.news()) == 4 * 26


def test_a_granted_reader_sees_its_sites_rename_and_no_other_site(index, engine, role):
    index.add({"a": "jam"})
    index.add({"secret": "jam"}, site="intranet")
    index.sql("update sitedex.site set name = 'guides' where name = 'docs'")
    grant(engine, role, ["guides"])
    assert Reader(engine, role).news() == [("added", "docs", "a"), ("removed", "docs", "a"), ("added", "guides", "a")]
    index.add({"b": "jam"})
    grant(engine, role, ["docs"])
    assert Reader(engine, role).news() == [("added", "docs", "b")]


def test_after_a_trim_a_reader_can_tell_that_it_fell_behind_and_start_again(index, reader, engine):
    index.add({"kept": "jam", "edited": "jam", "gone": "jam"})
    reader.news()
    remove_urls(engine, [ORIGIN + "gone"], None)
    index.add({"edited": "tea"})
    trim(engine, Retention(*[timedelta(days=1)] * 4))
    assert not reader.is_behind()

    assert trim(engine, Retention(*[timedelta()] * 4)) == {"changes": 3}
    assert reader.is_behind()
    reader.last_id = 0
    assert reader.news() == [("added", "docs", "kept"), ("changed", "docs", "edited")]
    assert not reader.is_behind()
