"""Runs the commands of docs/backup.md as they are written."""

import os
import subprocess

import pytest

from sitedex.admin.takedown import remove_urls
from sitedex.store.database import connect
from tests.support.deployment import example
from tests.support.mirror import Mirror
from tests.support.postgres import execute

DUMP = example("pg_dump")
RESTORE = example("pg_restore").strip()
GRANT_AGAIN = example("grant_sites")


def contents(url):
    tables = execute(url, "select tablename from pg_tables where schemaname = 'sitedex'")
    return {table: execute(url, f'select t::text from sitedex."{table}" t order by 1') for (table,) in tables}


@pytest.fixture
def shell(database_url, empty_database_url, tmp_path):
    [(programs,)] = execute(database_url, "select setting from pg_config where name = 'BINDIR'")
    usual = {
        "PATH": programs + os.pathsep + os.environ["PATH"],
        "SITEDEX_DATABASE_URL": database_url,
        "NEW_DATABASE_URL": empty_database_url,
    }
    return lambda command, **variables: subprocess.run(
        command, shell=True, cwd=tmp_path, env=usual | variables, capture_output=True, text=True
    )


@pytest.fixture
def dump(index, website, role, shell, tmp_path):
    website.add("/", "Marmalade.")
    index.crawl()
    index.sql("select sitedex.grant_sites(%s, array['test'])", role)
    assert shell(DUMP).returncode == 0
    return tmp_path / "sitedex.dump"


def test_a_restore_brings_back_every_row_and_what_the_readers_may_read(
    dump, shell, role, website, database_url, empty_database_url
):
    execute(empty_database_url, "alter default privileges revoke execute on functions from public")
    assert shell(RESTORE).returncode == 0
    assert contents(empty_database_url) == contents(database_url)
    assert shell(GRANT_AGAIN).returncode == 0
    assert execute(empty_database_url, "select role::text, sites from sitedex.reader") == [(role, ["test"])]
    for source in ("search('marmalade')", "documents"):
        assert execute(f"{empty_database_url}&user={role}", f"select url from sitedex.{source}") == [(website.url(),)]


def test_a_restore_grants_by_name_and_passes_over_roles_that_are_gone(dump, shell, role, index, empty_database_url):
    index.sql(f"create role dropped_{role}; create role absent_{role}")
    index.sql(f"select sitedex.grant_sites(name || '{role}', null) from unnest('{{dropped_,absent_}}'::text[]) name")
    index.sql(f"drop owned by dropped_{role}; drop role dropped_{role}")
    assert shell(DUMP).returncode == 0
    # As on another server, where the same numbers belong to other roles.
    index.sql(f"alter role absent_{role} rename to other_{role}; alter role {role} rename to stranger_{role}")
    index.sql(f"create role {role}")

    assert (shell(RESTORE).returncode, shell(GRANT_AGAIN).returncode) == (0, 0)

    let_in = "select rolname from pg_roles where has_table_privilege(oid, 'sitedex.documents', 'select')"
    assert execute(empty_database_url, f"{let_in} and rolname ~ '{role}'") == [(role,)]
    assert execute(empty_database_url, "select role::text, sites from sitedex.reader") == [(role, ["test"])]


def test_a_role_that_a_restore_with_privileges_cannot_name_reads_nothing(dump, shell, role, index, empty_database_url):
    index.sql(f"alter role {role} rename to new_{role}")
    assert (shell(DUMP).returncode, shell(RESTORE.replace("--no-privileges", "")).returncode) == (0, 0)
    assert execute(f"{empty_database_url}&user=new_{role}", "select url from sitedex.documents") == []


@pytest.mark.parametrize("is_granted", [False, True])
def test_a_mirror_ends_with_what_was_restored(
    dump, shell, role, index, website, database_url, empty_database_url, is_granted
):
    user = f"&user={role}" if is_granted else ""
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
    assert execute(empty_database_url, "select to_regnamespace('sitedex')") == [(None,)]


def test_a_restore_into_an_index_changes_nothing(dump, shell, index, database_url):
    index.sql("delete from sitedex.role_grant")
    before = contents(database_url)
    assert shell(RESTORE, NEW_DATABASE_URL=database_url).returncode == 1
    assert contents(database_url) == before


def test_a_schema_made_for_the_user_takes_a_restore(dump, shell, role, database_url, empty_database_url):
    execute(empty_database_url, f"create schema sitedex authorization {role}")
    result = shell(f"{RESTORE} --schema=sitedex", NEW_DATABASE_URL=f"{empty_database_url}&user={role}")
    assert result.returncode == 0, result.stderr
    assert contents(empty_database_url) == contents(database_url)


def test_a_dump_that_fails_leaves_the_last_good_one(dump, shell, empty_database_url):
    good = dump.read_bytes()
    assert shell(DUMP, SITEDEX_DATABASE_URL=empty_database_url).returncode == 1
    assert dump.read_bytes() == good
