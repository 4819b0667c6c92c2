import socket
import subprocess
import sys

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from sitedex.errors import UsageError
from sitedex.store.database import DatabaseUnreachable, connect
from sitedex.store.upgrade import LATEST, migration_script, open_database
from tests.support.postgres import execute, run_script, schema_of

MIGRATE_ON_CUE = """
import sys
import alembic.command
from sitedex.store.upgrade import open_database
print(flush=True)
sys.stdin.read()
open_database(sys.argv[1])
"""


def versions(url):
    return [version for (version,) in execute(url, "table sitedex.alembic_version")]


@pytest.mark.parametrize("isolation", ["read committed", "serializable"])
def test_several_processes_migrate_at_once(empty_database_url, isolation):
    name = conninfo_to_dict(empty_database_url)["dbname"]
    execute(empty_database_url, f"alter database {name} set default_transaction_isolation = '{isolation}'")
    command = [sys.executable, "-c", MIGRATE_ON_CUE, empty_database_url]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for worker in workers:
        with worker.stdout:
            worker.stdout.readline()
    for worker in workers:
        worker.stdin.close()
    assert [worker.wait() for worker in workers] == [0] * 3
    assert versions(empty_database_url) == [LATEST]


def test_a_newer_schema_is_refused(database_url):
    execute(database_url, "update sitedex.alembic_version set version_num = '9999'")
    with pytest.raises(UsageError, match=r"\(9999\) is newer than this sitedex"):
        open_database(database_url)
    assert versions(database_url) == ["9999"]


def test_without_auto_migration_an_old_schema_is_left_alone(empty_database_url, database_url, monkeypatch):
    monkeypatch.setenv("SITEDEX_AUTO_MIGRATE", "false")
    open_database(database_url).dispose()
    with pytest.raises(UsageError, match="sitedex db migrate"):
        open_database(empty_database_url)
    assert execute(empty_database_url, "select to_regnamespace('sitedex')") == [(None,)]


def test_the_printed_script_makes_the_same_schema(empty_database_url, database_url):
    run_script(empty_database_url, migration_script(None))
    assert versions(empty_database_url) == [LATEST]
    assert schema_of(empty_database_url) == schema_of(database_url)


def test_the_script_for_an_up_to_date_database_changes_nothing(database_url):
    before = schema_of(database_url)
    run_script(database_url, migration_script(LATEST))
    assert schema_of(database_url) == before


def test_an_owner_who_is_no_superuser_can_migrate(empty_database_url, role):
    execute(empty_database_url, f"alter database {conninfo_to_dict(empty_database_url)['dbname']} owner to {role}")
    open_database(make_conninfo(empty_database_url, user=role)).dispose()
    assert versions(empty_database_url) == [LATEST]


def test_a_role_that_may_not_create_the_schema_is_told_so(empty_database_url, role):
    with pytest.raises(UsageError, match="may not create sitedex's schema: permission denied"):
        open_database(make_conninfo(empty_database_url, user=role))


def test_a_role_that_may_not_use_the_schema_is_told_so(database_url, role):
    execute(database_url, "revoke all on schema sitedex from public")
    with pytest.raises(UsageError, match="permission denied for schema sitedex"):
        open_database(make_conninfo(database_url, user=role))


def test_a_read_only_database_is_told_so(empty_database_url):
    with pytest.raises(UsageError, match="read-only"):
        open_database(make_conninfo(empty_database_url, options="-c default_transaction_read_only=on"))


def test_another_encoding_is_refused(cluster):
    execute(cluster.url(), "create database latin template template0 encoding 'LATIN1' locale 'C'")
    with pytest.raises(UsageError, match="encoding is LATIN1"):
        open_database(cluster.url("latin"))
    execute(cluster.url(), "drop database latin with (force)")


def test_sqlalchemys_spelling_of_the_url_is_accepted(cluster):
    engine = connect(cluster.url("airflow").replace("postgresql:", " postgresql+psycopg2:") + "\n")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("select current_database()").scalar() == "airflow"
    engine.dispose()


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("postgresql://app:hunter2@127.0.0.1:{port}/index", "Connection refused"),
        ("postgresql://app:hunter2@127.0.0.1:port/index", "port"),
        ("postgresql://app:hunter2@127.0.0.1:{port}/index?connect_timeout=soon", "connect_timeout"),
        ("postgresql://app:hunter2@/sitedex?host={socket}&port=5432", 'role "app" does not exist'),
        ("postgresql://sitedex:hunter2@/absent?host={socket}&port=5432", 'database "absent" does not exist'),
        ("postgresql://app:hunter2%zz@127.0.0.1:{port}/index", "not a URL"),
        ("postgresql://app:p@hunter2@127.0.0.1:{port}/index", "percent-encode"),
        ("postgresql://127.0.0.1:hunter2/x@127.0.0.1:{port}/index", "percent-encode"),
        ("mysql://app:hunter2@127.0.0.1:{port}/index", "not a URL"),
        ("app:hunter2@127.0.0.1:{port}/index", "not a URL"),
    ],
)
def test_a_wrong_address_gets_one_sentence_without_the_password(address, cause, cluster, closed_port):
    url = address.format(port=closed_port, socket=conninfo_to_dict(cluster.url())["host"])
    with pytest.raises((UsageError, DatabaseUnreachable), match=cause) as raised:
        connect(url)
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)
