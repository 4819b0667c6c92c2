from random import Random

import pytest
from sqlalchemy import event
from sqlalchemy.exc import DataError, ProgrammingError
from typer.testing import CliRunner

from sitedex.admin.grants import grant, revoke
from sitedex.admin.renaming import rename_site
from sitedex.cli.main import app
from sitedex.errors import UsageError
from tests.support.search_index import Index, document
from tests.support.website import filler


@pytest.fixture(autouse=True)
def index(engine):
    index = Index(engine)
    index.add({"a": document("marmalade", latitude=1, longitude=1)}, site="public")
    index.add({"b": document("marmalade kaleidoscope", latitude=1, longitude=1)}, site="intranet")
    return index


def read(engine, role, statement):
    with engine.begin() as connection:
        connection.exec_driver_sql(f'set local role "{role}"')
        return set(connection.exec_driver_sql(statement).scalars())


@pytest.mark.parametrize(("sites", "readable"), [(["public", "later"], {"public"}), ([], {"public", "intranet"})])
def test_a_role_reads_just_its_sites(engine, role, sites, readable):
    grant(engine, role, ["intranet"])
    grant(engine, role, sites)
    for statement in [
        "select site from sitedex.documents",
        "select site from sitedex.documents where search_vector @@ 'marmalad'",
        "select site from sitedex.search('marmalade')",
        "select site from sitedex.find('marm', typing => true)",
        "select site from sitedex.find()",
        "select site from sitedex.passages('marmalade')",
        "select site from sitedex.sections",
        "select site from unnest('{public,intranet}'::text[]) as site, unnest('{a,b}'::text[]) as path,"
        " sitedex.sections_of(site, 'https://example.org/' || path)",
        "select site from sitedex.changes",
        "select value from sitedex.facets('', filters => '{}') where facet = 'site'",
        "select site from sitedex.search('', near_lat => 1, near_lon => 1)",
        "select value from sitedex.facets('marmalade') where facet = 'site'",
    ]:
        assert read(engine, role, statement) == readable
    named = read(engine, role, "select site from sitedex.search('marmalade', site => 'intranet')")
    assert named == readable - {"public"}
    suggested = read(engine, role, "select sitedex.suggest('kaliedoscope')")
    assert suggested == {"kaleidoscope" if "intranet" in readable else None}


def test_other_sites_change_no_score_total_correction_completion_or_error(engine, index, role):
    grant(engine, role, ["public"])

    def answers():
        calls = ["find('marmalade')", "find('marmelode')", "find('marm', typing => true)", "find('marmalade -rf')"]
        calls += ["find('marmalade -delete')", "find('jam')", "facets('', filters => '{}')", "suggest('marmelod')"]
        with pytest.raises(DataError, match="unknown filter"):
            read(engine, role, """select sitedex.find(filters => '{"salary": "high"}')""")
        return [read(engine, role, f"select sitedex.{call}::text") for call in calls]

    before = answers()
    secret = document("marmalade marmelode marmot jam -delete", fields={"salary": "high"})
    index.add({"c": secret}, site="intranet", synonyms=[["jam", "marmalade"]])
    assert answers() == before


def test_a_roles_own_condition_never_meets_another_sites_row(engine, role):
    grant(engine, role, ["public"])
    fails_on_the_intranet = "1 / (length(content) - length('marmalade kaleidoscope')) = 0"
    assert read(engine, role, f"select site from sitedex.documents where {fails_on_the_intranet}") == {"public"}


@pytest.mark.parametrize("private", ["document", "all_documents", "word", "page", "reader", "readable_site_ids(null)"])
def test_a_role_reads_nothing_else(engine, role, private):
    grant(engine, role, ["public"])
    with pytest.raises(ProgrammingError, match="permission denied"):
        read(engine, role, f"select * from sitedex.{private}")


@pytest.mark.parametrize("site", ["public", "intranet"])
def test_a_role_finds_a_page_of_two_sites_in_its_own(engine, index, role, site):
    for holder in ["public", "intranet"]:
        index.add({"shared": "quince"}, site=holder)
    grant(engine, role, [site])
    assert index.ranked("quince") == ["shared"]
    assert read(engine, role, "select site from sitedex.find('quince')") == {site}


def test_members_inherit_a_grant(engine, index, role):
    grant(engine, role, ["public"])
    index.sql(f'create role "{role} user" in role "{role}"')
    assert read(engine, f"{role} user", "select site from sitedex.search('marmalade')") == {"public"}


def test_a_role_without_a_grant_finds_nothing_until_it_is_let_into_the_view(engine, index, role):
    index.sql(f'grant usage on schema sitedex to "{role}"')
    assert read(engine, role, "select site from sitedex.search('marmalade')") == set()
    index.sql(f'grant select on sitedex.documents to "{role}"')
    assert read(engine, role, "select site from sitedex.documents") == {"public", "intranet"}


@pytest.mark.parametrize(("name", "cause"), [("nobody", "has no role nobody"), ("sitedex", "cannot be confined")])
def test_a_grant_that_cannot_hold_is_refused(engine, name, cause):
    with pytest.raises(UsageError, match=cause):
        grant(engine, name, ["public"])


def test_the_commands_warn_of_a_missing_site_and_of_a_role_that_still_reads(database_url, index, role):
    def db(*arguments):
        return CliRunner().invoke(app, ["db", *arguments], env={"SITEDEX_DATABASE_URL": database_url}).stderr

    index.sql(f'create role "{role} user" in role "{role}"')
    assert "warning" not in db("grant", role, "--site", "Public")
    assert "no site 'pubilc'" in db("grant", f"{role} user", "--site", "pubilc", "--site", "intranet")
    assert "can still read" in db("revoke", f"{role} user")
    assert read(index.engine, f"{role} user", "select site from sitedex.documents") == {"public"}
    assert db("revoke", role) == f"The grant of the role {role} is taken back.\n"


def test_a_revoked_role_reads_nothing_and_can_be_dropped(engine, index, role):
    grant(engine, role, [])
    revoke(engine, role)
    for source in ["documents", "changes", "find('marmalade')"]:
        with pytest.raises(ProgrammingError, match="permission denied"):
            read(engine, role, f"select from sitedex.{source}")
    index.sql(f'drop role "{role}"')
    for name, cause in [(role, "has no grant"), ("sitedex", "cannot be shut out")]:
        with pytest.raises(UsageError, match=cause):
            revoke(engine, name)


def test_a_renamed_role_keeps_its_sites_and_one_that_takes_its_name_gets_none(engine, index, role):
    grant(engine, role, ["public"])
    index.sql(f'alter role "{role}" rename to "{role} 2"; create role "{role}"')
    index.sql(f'grant usage on schema sitedex to "{role}"')
    assert read(engine, f"{role} 2", "select site from sitedex.documents") == {"public"}
    assert read(engine, role, "select site from sitedex.find()") == set()
    revoke(engine, f"{role} 2")
    assert index.sql("select from sitedex.reader") == []


def test_a_grant_a_revocation_and_a_rename_wait_for_the_disk(engine, index, role):
    assert index.sql("show synchronous_commit") == [("off",)]
    settings = []

    @event.listens_for(engine, "commit")
    def note(connection):
        settings.extend(connection.connection.execute("show synchronous_commit").fetchone())

    grant(engine, role, ["public"])
    index.sql("select sitedex.grant_sites(%s, null)", role)
    revoke(engine, role)
    rename_site(engine, "public", "open")
    assert settings == ["on"] * 4


PLANNER_SETTINGS = "seqscan indexscan indexonlyscan bitmapscan nestloop hashjoin mergejoin material sort".split()
GUESSES = [
    """content collate "C" between 'marmalade k' and 'marmalade l'""",
    """url collate "C" >= 'https://example.org/b'""",
    "search_vector @@ 'kaleidoscop'",
    "site = 'intranet'",
    "language = 'de'",
    "latitude between 40 and 50",
]


def plan(engine, role, query, switched_off=(), options="analyze, buffers, timing off, summary off"):
    """As a warm session sees it, less the planner's own reading of the catalogue."""
    with engine.begin() as connection:
        connection.exec_driver_sql(f'set local role "{role}"')
        for setting in switched_off:
            connection.exec_driver_sql(f"set local enable_{setting} = off")
        for _ in range(2):
            [told] = connection.exec_driver_sql(f"explain ({options}, verbose, format json) {query}").scalar()
    return told["Plan"]


def test_a_roles_plans_are_the_same_whatever_other_sites_hold(engine, index, role):
    grant(engine, role, ["public"])
    choices = [[], PLANNER_SETTINGS, *(Random(seed).sample(PLANNER_SETTINGS, 4) for seed in range(8))]

    def plans():
        index.sql("analyze")
        engine.dispose()  # The plans that a session has kept decide how many pages of the grants it reads.
        queries = [f"select title from sitedex.documents where {guess}" for guess in GUESSES]
        return [plan(engine, role, query, switched_off) for query in queries for switched_off in choices]

    def fill_intranet(text, **fields):
        index.add({f"b{number}": document(text, **fields) for number in range(40)}, site="intranet")

    fill_intranet("marmalade kaleidoscope", language="de", latitude=45, longitude=1)
    with_right_guesses = plans()
    index.sql("delete from sitedex.document where url <> 'https://example.org/a'")
    fill_intranet("quince " * 9)
    assert plans() == with_right_guesses


@pytest.mark.parametrize("switched_off", [[], ["nestloop", "hashjoin"], ["indexscan", "bitmapscan"]])
def test_a_roles_cheap_function_sees_neither_rows_nor_statistics_of_other_sites(engine, index, role, switched_off):
    index.add({f"b{number}": document("Gehälter", language="de") for number in range(5)}, site="intranet")
    index.sql("analyze")
    grant(engine, role, ["public"])
    seen = set()
    with engine.connect() as connection:
        connection.connection.driver_connection.add_notice_handler(lambda notice: seen.add(notice.message_primary))
        connection.exec_driver_sql(f"""
            set local role "{role}";
            {"".join(f"set local enable_{setting} = off;" for setting in switched_off)}
            create function pg_temp.tell(text, text) returns boolean language plpgsql immutable strict cost 0.0001
            as 'begin raise notice using message = $1; return true; end';
            create operator pg_temp.=== (function = pg_temp.tell, leftarg = text, rightarg = text, restrict = eqsel)
        """)
        for column in ["site", "language", "content"]:
            connection.exec_driver_sql(f"select from sitedex.documents where {column} operator(pg_temp.===) ''")
    assert seen == {"public", "en", "marmalade"}


@pytest.mark.parametrize("first", [0, 1])
def test_a_kept_plan_gives_each_role_its_own_rows(engine, role, first):
    grant(engine, role, ["public"])
    turns = [(f'"{role}"', ["public"]), ("none", ["intranet", "public"])]
    with engine.connect() as connection:
        connection.exec_driver_sql("prepare sites as select site from sitedex.documents order by site")
        for name, sites in [turns[first], turns[1 - first]]:
            connection.exec_driver_sql(f"set local role {name}")
            assert connection.exec_driver_sql("execute sites").scalars().all() == sites


def test_a_role_with_every_site_keeps_the_full_text_index(engine, role):
    grant(engine, role, [])
    query = "select url from sitedex.documents where search_vector @@ 'kaleidoscop'"
    assert "document_search_vector" in str(plan(engine, role, query, ["seqscan", "indexscan", "nestloop"]))


def test_looking_up_one_url_reads_no_other_documents_text(engine, index, role):
    index.add({f"long{number}": filler(number, sentences=100) for number in range(30)}, site="public")
    grant(engine, role, ["public"])

    def long_values_read(condition):
        count = """
            select pg_stat_get_xact_numscans(indexrelid) from pg_class join pg_index on indrelid = reltoastrelid
            where pg_class.oid = 'sitedex.document'::regclass
        """
        with engine.begin() as connection:
            connection.exec_driver_sql(f'set local role "{role}"')
            before = connection.exec_driver_sql(count).scalar()
            connection.exec_driver_sql(f"select content from sitedex.documents where {condition}").all()
            return connection.exec_driver_sql(count).scalar() - before

    assert (long_values_read("url = 'https://example.org/long7'"), long_values_read("true")) == (1, 30)


@pytest.mark.parametrize("private", ["urls", "document", "takedown"])
def test_only_the_views_for_readers_can_be_read_through_their_function(engine, role, private):
    grant(engine, role, ["public"])
    with pytest.raises(ProgrammingError, match="permission denied"):
        read(engine, role, f"select * from sitedex.granted_rows(null::sitedex.{private})")


def test_a_new_view_for_readers_is_confined_and_granted_and_can_gain_columns(engine, index, role):
    later, shut_out = f"{role} later", f"{role} shut out"
    index.sql(f'create role "{later}"; create role "{shut_out}"')
    grant(engine, role, ["public", "public"])
    grant(engine, shut_out, ["public"])
    index.sql(f'revoke select on sitedex.documents from "{shut_out}"')
    for columns in ["site", "site, content"]:
        index.sql(f"create or replace view sitedex.all_texts as select {columns} from sitedex.all_documents")
        index.sql("call sitedex.create_reader_view('texts')")
    grant(engine, later, ["intranet"])

    assert read(engine, role, "select string_agg(content, ', ') from sitedex.texts") == {"marmalade"}
    assert read(engine, later, "select content from sitedex.texts") == {"marmalade kaleidoscope"}
    with pytest.raises(ProgrammingError, match="permission denied"):
        read(engine, shut_out, "select content from sitedex.texts")
