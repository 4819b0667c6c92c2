"""A dump that each release's own code wrote opens whole. tests/releases/make_dump.py tells what is in it."""

import re
from pathlib import Path

import pytest

from sitedex import pipeline
from sitedex.cli import doctor_checks
from sitedex.errors import UsageError
from sitedex.job import JobKind
from sitedex.store.database import connect
from sitedex.store.state.runs import load_run
from sitedex.store.upgrade import migrate, migration_script
from tests.releases import sites
from tests.releases.sites import OFFICE, ORCHARD, READER, SECRET, WAITING, WIKI
from tests.support.index import Index
from tests.support.postgres import execute, run_script, schema_of

FIRST, LATEST = "80639a1", "d471a9c"
SCHEMAS = {FIRST: "0003", LATEST: "0010"}
VIEWS = [f"sitedex.{name}" for name in "documents urls lineage crawls broken_links topic_results".split()]
DERIVED = {"clean_text", "search_vector"}  # A later version may work these out anew.
ORCHARD_SEARCHES = {
    "welcome": "/",
    '"perry pears ripen"': "/pears",
    "System Apfelbaum": "/de",
    "pommier benevoles": "/fr",
    "収穫": "/ja",
    "rootstock propagation": "/grafting.pdf",
    "damson": "/blossom.jpg",
    "quince recipes": "/quince",
}
APP_VIEWS = """
create view found with (security_barrier = true) as select link, total from sitedex.find('pears', site => 'orchard');
create view quoted as select link, markdown from sitedex.passages('pears');
create view counted as select * from sitedex.facets('pears', filters => '{}');
create materialized view kept as select distinct url from sitedex.find('quince');
revoke execute on function sitedex.find from public;
"""
ORCHARD_URLS = {ORCHARD + path for path in ORCHARD_SEARCHES.values()}


@pytest.fixture(params=SCHEMAS)
def release(request):
    return request.param


@pytest.fixture
def released_url(empty_database_url, release):
    if not execute(empty_database_url, f"select to_regrole('{READER}')")[0][0]:
        execute(empty_database_url, f"create role {READER}")
    run_script(empty_database_url, Path(sites.__file__).with_name(f"{release}.sql").read_text("utf-8"))
    return empty_database_url


@pytest.fixture
def released(released_url, website):
    sites.serve(website)
    index = Index(connect(released_url), website)
    yield index
    index.engine.dispose()


@pytest.fixture
def upgraded(released):
    migrate(released.engine)
    return released


def choose_site(index, name):
    file = sites.settings(index.website)
    index.settings = file["defaults"] | next(site for site in file["sites"] if site["name"] == name)


def urls_of(index, source, *parameters):
    return {row.url for row in index.sql(f"select url from {source}", *parameters)}


def assert_the_orchard_is_whole(index):
    assert urls_of(index, "sitedex.documents where site = 'orchard'") == ORCHARD_URLS
    for query, path in ORCHARD_SEARCHES.items():
        assert urls_of(index, "sitedex.search(%s, 'all', 'orchard')", query) == {ORCHARD + path}, query
    near = "sitedex.search('', near_lat => 52.25, near_lon => -2.5, radius_km => 1)"
    assert urls_of(index, near) == {f"{ORCHARD}/blossom.jpg"}
    assert urls_of(index, "sitedex.search('quince', tag => 'recipes')") == {f"{ORCHARD}/quince"}
    assert index.find("blasted") == index.find("beekeepers") == set()
    assert index.sql("select sitedex.suggest('rootstok')") == [("rootstock",)]
    choose_site(index, "orchard")
    assert index.state(f"{ORCHARD}/pears-print")[0] == "duplicate"
    assert index.state(f"{ORCHARD}/members") == ("skipped", "removed")


@pytest.mark.parametrize("by_script", [False, True])
def test_an_upgrade_keeps_every_row_and_makes_todays_schema(release, released, released_url, database_url, by_script):
    columns = {view: ", ".join(set(released.sql(f"table {view}")[0]._fields) - DERIVED) for view in VIEWS}
    columns |= {"app_pages": "*", "app_pears": "url, title"}

    def rows():
        query = "select {} from {} as each where each::text not like '%%wiki%%'"
        return {view: sorted(map(repr, released.sql(query.format(columns[view], view)))) for view in columns}

    before = rows()
    released.sql(f"grant select on sitedex.urls to {READER}")

    if by_script:
        run_script(released_url, migration_script(SCHEMAS[release]))
    else:
        migrate(released.engine)

    assert rows() == before
    assert_the_orchard_is_whole(released)
    assert released.find("salaries") == {f"{OFFICE}/"}
    assert released.sql("select topic, url from sitedex.topic_results") == [("quinces", f"{ORCHARD}/quince")]
    assert released.sql("select has_table_privilege(%s, 'sitedex.urls', 'select')", READER) == [(True,)]
    options = ["--no-acl", "--schema=sitedex"]
    assert schema_of(released_url, *options) == schema_of(database_url, *options)


@pytest.mark.parametrize("release", [LATEST])
def test_views_and_grants_survive_a_new_argument_of_a_function(released, released_url):
    run_script(released_url, APP_VIEWS)
    views = ["found", "quoted", "counted", "kept"]
    before = [released.sql(f"table {view}") for view in views]

    migrate(released.engine)

    released.sql("refresh materialized view kept")
    assert [released.sql(f"table {view}") for view in views] == before
    assert all(before)
    assert released.sql("select reloptions from pg_class where relname = 'found'") == [(["security_barrier=true"],)]
    assert released.sql("select proname from pg_proc where proname like '%%0010'") == [("find_0010",)]
    may_find = "select has_function_privilege(%s, oid, 'execute') from pg_proc where proname = 'find'"
    assert [released.sql(may_find, role) for role in (READER, "public")] == [[(True,)], [(False,)]]


def test_searches_go_on_while_an_upgrade_builds_the_index(release, released):
    before, *_ = migration_script(SCHEMAS[release]).split("-- From here on, searches wait.")
    pears = "select url from sitedex.search('perry pears') limit 1"
    with released.engine.connect() as upgrade, released.engine.connect() as app:
        upgrade.connection.execute(before)
        app.exec_driver_sql(f"set lock_timeout = '1ms'; set role {READER}")
        assert app.exec_driver_sql(pears).scalar() == f"{ORCHARD}/pears"
        assert app.exec_driver_sql("select count(*) from sitedex.documents").scalar() == len(ORCHARD_URLS)
        assert app.exec_driver_sql("select count(*) from sitedex.facets('pears')").scalar()
        upgrade.connection.rollback()


def test_the_apps_role_reads_its_site_and_no_other(upgraded):
    assert f"{OFFICE}/" in urls_of(upgraded, "app_pears")
    with upgraded.engine.begin() as connection:
        connection.exec_driver_sql(f"set local role {READER}")
        for source, urls in {
            "sitedex.documents": ORCHARD_URLS,
            "app_pages": ORCHARD_URLS,
            "app_pears": {f"{ORCHARD}/pears"},
            "sitedex.search('salaries')": set(),
        }.items():
            assert set(connection.exec_driver_sql(f"select url from {source}").scalars()) == urls, source


def test_the_next_crawl_keeps_the_documents_and_the_takedown(upgraded, website):
    choose_site(upgraded, "orchard")
    assert upgraded.crawl().status == "succeeded"
    assert_the_orchard_is_whole(upgraded)
    assert website.visits_to(f"{ORCHARD}/pears")
    assert not website.visits_to(f"{ORCHARD}/members")


@pytest.mark.parametrize("release", [LATEST])
def test_stored_tokens_and_session_ids_are_overwritten(released, website):
    def markdown():
        return [row.markdown for row in released.rows("sections", "url, position") if row.url == f"{WIKI}/"]

    choose_site(released, "wiki")
    before, documents = markdown(), len(released.documents)
    [(last_id,)] = released.sql("select max(change_id) from sitedex.changes")
    assert SECRET in "".join(before)

    migrate(released.engine)

    assert SECRET not in released.everything_stored()
    assert markdown() == [re.sub(rf"{SECRET}\d+", "0" * 32, text) for text in before]
    assert len(released.documents) == documents
    assert released.sql("select site from sitedex.change_horizons where change_id > %s", last_id) == [("wiki",)]
    feed = "sitedex.changes join sitedex.documents using (site, url) where site = 'wiki'"
    assert urls_of(released, feed) == set(released.documents)

    released.settings["clean"] = {"numbers": False}
    assert released.crawl(kind=JobKind.REINDEX).loaded == documents
    assert SECRET not in released.everything_stored()

    assert released.crawl().status == "succeeded"
    assert released.paths == {f"{WIKI}/", f"{WIKI}/rules", f"{WIKI}/report.txt?token=signed4download"}
    assert [visit.path for visit in website.visits if "revert" in visit.path or "trash" in visit.path] == []


@pytest.mark.parametrize("release", [LATEST])
def test_so_are_those_in_a_url_that_is_a_value_of_another(released):
    nested = ["%2Fa%3Fsectok%3D{}%26p%3D4", "%2Fa%3Bjsessionid%3D{}", "%2Fb%3Fnext%3D%252Fa%253F_csrf%253D{}%253D"]
    detail = " ".join(f"{WIKI}/login?return={each.format(f'{SECRET}{n}')}" for n, each in enumerate(nested))
    released.sql("update sitedex.page set detail = %s", detail)

    migrate(released.engine)

    expected = re.sub(rf"{SECRET}\d", "0" * (len(SECRET) + 1), detail)
    assert released.sql("select distinct detail from sitedex.page") == [(expected,)]


@pytest.mark.parametrize("release", [FIRST])
def test_stems_of_unknown_origin_are_told_of_and_rebuilt_from_the_stored_text(released, released_url, monkeypatch):
    monkeypatch.setenv("SITEDEX_DATABASE_URL", released_url)
    released.sql("alter text search dictionary pg_catalog.german_stem (language = 'english')")
    with pytest.raises(UsageError, match="reindex --site office --site orchard --site topics"):
        doctor_checks.database(asks_airflow=False)
    migrate(released.engine)
    choose_site(released, "orchard")

    assert released.crawl(kind=JobKind.REINDEX).loaded == len(ORCHARD_URLS)

    assert urls_of(released, "sitedex.documents where search_vector @@ 'system'") == {f"{ORCHARD}/de"}
    assert urls_of(released, "sitedex.documents where site = 'orchard'") == ORCHARD_URLS
    assert released.website.visits == []
    with pytest.raises(UsageError, match="reindex --site office --site topics"):
        doctor_checks.database(asks_airflow=False)


@pytest.mark.parametrize("resumes_its_run", [False, True])
def test_the_interrupted_crawl_finishes_without_fetching_anything_twice(released, website, resumes_its_run):
    waiting = released.sql("select stage, url from sitedex.page where stage is not null")
    assert sorted(waiting) == sorted((stage, OFFICE + path) for stage, path in WAITING.items())
    [(crawl_id, run_id)] = released.sql("select crawl_id, id from sitedex.run order by id desc limit 1")
    migrate(released.engine)
    choose_site(released, "office")

    if resumes_its_run:  # As Airflow does when it retries the run's tasks.
        for stage in [*pipeline.STAGES.values(), pipeline.report]:
            stage(load_run(released.context, run_id))
    else:
        released.crawl()

    latest = released.rows("crawls", "crawl_id")[-1]
    assert (latest.crawl_id, latest.status, latest.documents) == (crawl_id, "succeeded", 5)
    for query, path in {"cider": "/minutes", "ladder": "/budget", "parish": "/leases", "mow": "/rota"}.items():
        assert {url for url in released.find(query) if not url.startswith(WIKI)} == {OFFICE + path}
    assert [path for path in WAITING.values() if website.visits_to(OFFICE + path)] == ["/rota"]
