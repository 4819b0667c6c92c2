"""The command: its start, its log, and what it does when the database fails."""

import json
import os
import signal
import socket
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy.exc import DBAPIError

from sitedex.admin.grants import grant
from sitedex.search.client import Client
from sitedex.serve.failures import explained
from tests.support.command import Command, assert_refused, ended
from tests.support.search_index import ORIGIN, Index
from tests.support.serving import serving

pytestmark = pytest.mark.xdist_group("serve")


def test_a_wrong_call_is_refused(tmp_path):
    sitedex = Command(tmp_path).in_process
    assert sitedex("serve").returncode == 2
    for origin in "*", "example.org", "https://*.example.org", "file:///docs":
        assert_refused(sitedex("serve", "--site", "docs", "--allow-origin", origin), "--allow-origin")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(sitedex("serve", "--site", "docs", "--port", taken.getsockname()[1]), "already in use")


def test_each_search_is_one_line_of_json_and_nothing_heavy_is_imported(database, tmp_path):
    spy = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    (tmp_path / "sitecustomize.py").write_text(spy)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with serving(database[1], "--site", "docs", PYTHONPATH=path) as server:
        assert server.address.startswith("http://127.0.0.1:")
        server.get("/api/find", query="marmlade")
        server.get("/api/find", query="zeppelin\n\x1b[0m")
        server.get("/api/find", query="marmalade", skip=5)
        server.get("/api/facets", query="marmalade")
        server.get("/api/passages", query="saucer", max_results=1)
        server.process.send_signal(signal.SIGINT)
        printed = ended(server.process)
    lines = [json.loads(line) for line in printed.stdout.splitlines()]
    assert [(line["function"], line["query"], line["searched_for"], line["total"]) for line in lines] == [
        ("find", "marmlade", "marmalade", 1),
        ("find", "zeppelin\n\x1b[0m", None, 0),
        ("find", "marmalade", None, None),
        ("passages", "saucer", None, 1),
    ]
    modules = set(printed.stderr.split())
    assert (printed.returncode, "fastapi" in modules) == (0, True)
    assert modules.isdisjoint({"airflow", "sitedex.extract", "sitedex.fetch", "lxml", "selectolax", "numpy", "mcp"})


def test_it_works_under_a_granted_role_and_outlives_its_database(engine, database_url, cluster):
    index, role = Index(engine), f"app_{uuid4().hex}"
    index.add({"guide": "Marmalade."})
    index.add({"secret": "Marmalade."}, site="intranet")
    index.sql(f"create role {role} login")
    grant(engine, role, ["docs"])
    end_sessions = f"select pg_terminate_backend(pid, 10000) from pg_stat_activity where usename = '{role}'"
    with (
        serving(f"{database_url}&user={role}", "--site", "docs", "--site", "intranet") as server,
        psycopg.connect(cluster.url("postgres"), autocommit=True) as admin,
    ):
        assert "The site 'intranet' has no documents that this role may read.\n" in server.process.stderr
        assert [hit["site"] for hit in server.get("/api/find", query="marmalade").body] == ["docs"]
        assert [server.get("/api/document", url=ORIGIN + path).status for path in ("guide", "secret")] == [200, 404]

        admin.execute(end_sessions)
        assert server.get("/api/find").status == 200
        admin.execute(f"alter role {role} nologin")
        admin.execute(end_sessions)
        lost = server.get("/api/find")
        assert (lost.status, lost.body) == (503, {"detail": "the database is not available"})
        admin.execute(f"alter role {role} login")
        assert server.get("/api/find").status == 200


def test_a_statement_that_takes_too_long_is_cancelled(engine):
    with engine.begin() as blocker:
        blocker.exec_driver_sql("lock sitedex.site")
        with pytest.raises(DBAPIError) as failure:
            Client(engine, timeout=0.05).find("marmalade")
    assert explained(failure.value)[0] == 504


def test_its_transactions_are_read_only(engine):
    index = Index(engine)
    index.sql("drop function sitedex.suggest")
    index.sql(
        "create function sitedex.suggest(text, text) returns text language sql "
        "as $$ insert into sitedex.site (name) values ('written') returning name $$"
    )
    with pytest.raises(DBAPIError, match="read-only transaction"):
        Client(engine, timeout=60).suggest("anything")
