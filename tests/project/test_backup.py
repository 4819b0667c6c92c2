"""Runs the commands of docs/backup.md as they are written."""

import os
import subprocess
from uuid import uuid4

import psycopg
import pytest

from sitedex.admin.takedown import remove_urls
from sitedex.store.database import connect
from tests.support.deployment import example
from tests.support.mirror import Mirror

DUMP = example("pg_dump")
RESTORE = example("pg_restore").strip()
GRANT_AGAIN = example("grant_sites")


def rows(url, query):
    with psycopg.connect(url) as connection:
        result = connection.execute(query)
        return result.fetchall() if result.description else None


def contents(url):
    tables = rows(url, "select tablename from pg_tables where schemaname = 'sitedex'")
    return {table: rows(url, f'select t::text from sitedex."{table}" t order by 1') for (table,) in tables}


@pytest.fixture
def shell(database_url, empty_database_url, tmp_path):
    [(programs,)] = rows(database_url, "select setting from pg_config where name = 'BINDIR'")
    usual = {
        "PATH": programs + os.pathsep + os.environ["PATH"],
        "SITEDEX_DATABASE_URL": database_url,
        "NEW_DATABASE_URL": empty_database_url,
    }
    return lambda command, **variables: subprocess.run(
        command, shell=True, cwd=tmp_path, env=usual | variables, capture_output=True, text=True
    )


@pytest.fixture
def reader(index):
    name = f"reader_{uuid4().hex}"
    index.sql(f"create role {name} login")
    return name


@pytest.fixture
def dump(index, website, reader, shell, tmp_path):
    website.add("/", "Marmalade.")
    index.crawl()
    index.sql("select sitedex.grant_sites(%s, array['test'])", reader)
    assert shell(DUMP).returncode == 0
    return tmp_path / "sitedex.dump"


def test_a_restore_brings_back_every_row_and_what_the_readers_may_read(
    dump, shell, reader, website, database_url, empty_database_url
):
    rows(empty_database_url, "alter default privileges revoke execute on functions from public")
    assert shell(RESTORE).returncode == 0
    assert contents(empty_database_url) == contents(database_url)
    assert shell(GRANT_AGAIN).returncode == 0
    assert rows(empty_database_url, "select role::text, sites from sitedex.reader") == [(reader, ["test"])]
    for source in ("search('marmalade')", "documents"):
        assert rows(f"{empty_database_url}&user={reader}", f"select url from sitedex.{source}") == [(website.url(),)]


def test_a_restore_grants_by_name_and_passes_over_roles_that_are_gone(dump, shell, reader, index, empty_database_url):
    index.sql(f"create role dropped_{reader}; create role absent_{reader}")
    index.sql(f"select sitedex.grant_sites(name || '{reader}', null) from unnest('{{dropped_,absent_}}'::text[]) name")
    index.sql(f"drop owned by dropped_{reader}; drop role dropped_{reader}")
    assert shell(DUMP).returncode == 0
    # As on another server, where the same numbers belong to other roles.
    index.sql(f"alter role absent_{reader} rename to other_{reader}; alter role {reader} rename to stranger_{reader}")
    index.sql(f"create role {reader}")

    assert (shell(RESTORE).returncode, shell(GRANT_AGAIN).returncode) == (0, 0)

    let_in = "select rolname from pg_roles where has_table_privilege(oid, 'sitedex.documents', 'select')"
    assert rows(empty_database_url, f"{let_in} and rolname ~ '{reader}'") == [(reader,)]
    assert rows(empty_database_url, "select role::text, sites from sitedex.reader") == [(reader, ["test"])]


def test_a_role_that_a_restore_with_privileges_cannot_name_reads_nothing(
    dump, shell, reader, index, empty_database_url
):
    index.sql(f"alter role {reader} rename to new_{reader}")
    assert (shell(DUMP).returncode, shell(RESTORE.replace("--no-privileges", "")).returncode) == (0, 0)
    assert rows(f"{empty_database_url}&user=new_{reader}", "select url from sitedex.documents") == []


@pytest.mark.parametrize("is_granted", [False, True])
def test_a_mirror_ends_with_what_was_restored(
    dump, shell, reader, index, website, database_url, empty_database_url, is_granted
):
    user = f"&user={reader}" if is_granted else ""
    website.add("/", "Jam.", links=["/later"])
    website.add("/later")
    index.crawl()
    mirror = Mirror(database_url + user)
    assert len(mirror.catch_up()) == 2
    assert shell(RESTORE).returncode == 0
    if is_granted:
        assert shell(GRANT_AGAIN).returncode == 0

    mirror.url = empty_database_url + user

    assert list(mirror.catch_up()) == [("test", website.url())]
    assert "Marmalade" in mirror.copy["test", website.url()]
    assert not mirror.is_behind()
    remove_urls(restored := connect(empty_database_url), [website.url()], None)
    restored.dispose()
    assert (mirror.is_behind(), mirror.catch_up()) == (False, {})


def test_a_dump_that_is_cut_short_leaves_nothing(dump, shell, empty_database_url):
    dump.write_bytes(dump.read_bytes()[:-100])
    assert shell(RESTORE).returncode == 1
    assert rows(empty_database_url, "select to_regnamespace('sitedex')") == [(None,)]


def test_a_restore_into_an_index_changes_nothing(dump, shell, index, database_url):
    index.sql("delete from sitedex.role_grant")
    before = contents(database_url)
    assert shell(RESTORE, NEW_DATABASE_URL=database_url).returncode == 1
    assert contents(database_url) == before


def test_a_schema_made_for_the_user_takes_a_restore(dump, shell, database_url, empty_database_url):
    owner = f"owner_{uuid4().hex}"
    rows(empty_database_url, f"create role {owner} login; create schema sitedex authorization {owner}")
    result = shell(f"{RESTORE} --schema=sitedex", NEW_DATABASE_URL=f"{empty_database_url}&user={owner}")
    assert result.returncode == 0, result.stderr
    assert contents(empty_database_url) == contents(database_url)


def test_a_dump_that_fails_leaves_the_last_good_one(dump, shell, empty_database_url):
    good = dump.read_bytes()
    assert shell(DUMP, SITEDEX_DATABASE_URL=empty_database_url).returncode == 1
    assert dump.read_bytes() == good
