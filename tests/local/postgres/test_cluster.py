import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import create_engine

from sitedex.errors import UsageError
from sitedex.local.postgres import binaries, socket_folder
from sitedex.local.postgres.account import Account
from sitedex.local.postgres.cluster import PrivateCluster

START = """
import os, pathlib, sys
from sitedex.local.postgres.cluster import PrivateCluster
PrivateCluster(pathlib.Path(sys.argv[1])).start()
"""
pytestmark = pytest.mark.xdist_group("clusters")  # So that only one process makes the cluster to copy.
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def ask(cluster, query, database="sitedex"):
    with psycopg.connect(cluster.url(database)) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def data_folder(home):
    return home / "postgres" / "data"


def postmaster(home):
    return int((data_folder(home) / "postmaster.pid").read_text().split()[0])


@pytest.fixture(scope="module")
def unused_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("unused")
    cluster = PrivateCluster(home)
    cluster.start()
    cluster.stop()
    yield home
    shutil.rmtree(home)


@pytest.fixture
def own(home, unused_home):
    """A stopped cluster in `home`. Copying one is quicker than making one, and `cp` keeps its owner."""
    subprocess.run(["cp", "-a", unused_home, home], check=True)
    return PrivateCluster(home)


@pytest.mark.parametrize("database", ["sitedex", "airflow"])
def test_both_databases_know_letters_beyond_ascii(cluster, database):
    assert ask(cluster, "select lower('ÉCOLE Ж')", database) == "école ж"


def test_it_has_no_network_port_and_keeps_fsync(own):
    own.start()  # The shared one has given up fsync.
    assert ask(own, "show listen_addresses") == ""
    assert ask(own, "show fsync") == "on"


def test_asking_about_a_cluster_does_not_create_it(home):
    assert not PrivateCluster(home).is_running()
    assert not PrivateCluster(home).stop()
    assert not home.exists()


def test_data_and_address_outlast_a_restart_beside_another_cluster(home, own, cluster):
    own.start()
    url, first = own.url(), postmaster(home)
    ask(own, "create table kept as select 7")
    own.start()
    assert postmaster(home) == first

    assert own.stop()
    assert not own.is_running()
    assert not own.stop()
    assert ask(cluster, "select to_regclass('kept')") is None

    own.start()
    assert own.url() == url
    assert ask(own, "table kept") == 7


def test_processes_that_start_it_at_once_share_one_server(home):
    callers = [subprocess.Popen([sys.executable, "-c", START, home]) for _ in range(4)]
    assert [caller.wait() for caller in callers] == [0] * 4
    assert PrivateCluster(home).is_running()
    assert (home / "postgres" / "server.log").read_text().count("ready to accept connections") == 1


def test_it_outlives_its_caller_and_the_callers_ctrl_c(home, own):
    # A background job inherits "ignore".
    script = START + "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL); os.killpg(0, signal.SIGINT)"
    caller = subprocess.run([sys.executable, "-c", script, home], start_new_session=True, capture_output=True)
    assert caller.returncode == -signal.SIGINT
    assert ask(own, "select 1") == 1


def test_it_recovers_from_a_crash_though_its_process_id_is_in_use_again(home, own):
    own.start()
    ask(own, "set synchronous_commit = on; create table kept as select 7")
    crashed = postmaster(home)
    os.kill(crashed, signal.SIGKILL)
    account = Account.for_cluster(data_folder(home))
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=account.uid) as stranger:
        for name in ("postmaster.pid", f"{socket_folder.SOCKET}.lock"):
            path = data_folder(home) / name
            path.write_text(path.read_text().replace(str(crashed), str(stranger.pid), 1))
        own.start()
        assert stranger.poll() is None
    assert ask(own, "table kept") == 7


def test_a_half_made_cluster_is_made_again(home):
    draft = data_folder(home).with_suffix(".draft")
    (draft / "base").mkdir(parents=True)
    (draft / "PG_VERSION").write_text("15\n")
    PrivateCluster(home).start()
    assert ask(PrivateCluster(home), "select current_database()", "airflow") == "airflow"


@pytest.mark.parametrize("name", ["é $x \"'%41+&#", "long, " * 30], ids=["odd", "long"])
def test_any_home_gives_a_url_for_psql_psycopg_and_sqlalchemy(name):
    with tempfile.TemporaryDirectory(dir="/tmp") as closed_to_others:
        own = PrivateCluster(Path(closed_to_others, name))
        own.start()
        try:
            assert ask(own, "select 1") == 1
            psql = binaries.find_binaries(Account(os.geteuid(), os.getegid())) / "psql"
            assert subprocess.check_output([psql, "-XAtc", "select 2", own.url()]) == b"2\n"
            engine = create_engine(own.url("airflow").replace("postgresql:", "postgresql+psycopg:"))
            with engine.connect() as connection:
                assert connection.exec_driver_sql("select current_database()").scalar() == "airflow"
            engine.dispose()
        finally:
            own.stop()


def test_a_short_link_that_leads_elsewhere_is_refused(tmp_path):
    folder = tmp_path / ("long" * 30)
    link = socket_folder.reachable(folder)
    link.unlink()
    link.symlink_to(tmp_path)
    with pytest.raises(UsageError, match="is in the way"):
        socket_folder.reachable(folder)
    socket_folder.remove_link(folder)


@as_root
def test_roots_server_is_unprivileged_and_closed_to_other_users():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        home = Path(folder)
        home.chmod(0o755)
        own = PrivateCluster(home)
        own.start()
        try:
            assert Path("/proc", str(postmaster(home))).stat().st_uid != 0
            nobody = pwd.getpwnam("nobody")
            other = Account(nobody.pw_uid, nobody.pw_gid)
            psql = binaries.find_binaries(other) / "psql"
            refused = other.run([psql, "-Xc", "select 1", own.url()], capture_output=True, env={})
            assert b"Permission denied" in refused.stderr
        finally:
            own.stop()


def test_a_server_that_cannot_start_says_why(home, own):
    (data_folder(home) / "postgresql.auto.conf").write_text("shared_preload_libraries = 'missing_library'\n")
    with pytest.raises(UsageError, match=r"missing_library.*server\.log"):
        own.start()


def test_a_home_that_is_a_file_is_told_in_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match=r"cannot keep the private database in .*: Not a directory"):
        PrivateCluster(tmp_path / "file").start()


def test_a_cluster_needs_the_version_that_made_it(home):
    data_folder(home).mkdir(parents=True)
    (data_folder(home) / "PG_VERSION").write_text("99\n")
    with pytest.raises(UsageError, match="made by PostgreSQL 99"):
        PrivateCluster(home).start()


class TestChoiceOfBinaries:
    caller = Account(os.geteuid(), os.getegid())

    @pytest.fixture
    def install(self, tmp_path, monkeypatch):
        """A machine that has apt-get, and only the versions of PostgreSQL that the test puts there."""
        monkeypatch.setattr(binaries, "_PLACES", (f"{tmp_path}/*/bin",))
        monkeypatch.setattr(binaries, "conda_prefix", lambda: tmp_path)
        monkeypatch.setattr(sys, "prefix", str(tmp_path))
        monkeypatch.setenv("PATH", str(tmp_path))
        (tmp_path / "apt-get").touch(0o755)

        def install(version):
            folder = tmp_path / version / "bin"
            folder.mkdir(parents=True)
            for program in ("postgres", "initdb", "pg_ctl"):
                (folder / program).write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
                (folder / program).chmod(0o755)
            return folder

        return install

    def test_the_newest_unless_a_version_is_needed(self, install):
        _, older, newest = install("9.6.24"), install("15.4"), install("18beta1")
        assert binaries.find_binaries(self.caller) == newest
        assert binaries.find_binaries(self.caller, 15) == older

    def test_none_names_the_command_to_run(self, install):
        with pytest.raises(UsageError, match=r"run `.*apt-get install -y postgresql`$"):
            binaries.find_binaries(self.caller)

    def test_too_old_is_named(self, install):
        install("14.9")
        with pytest.raises(UsageError, match="15 or later, and this machine has 14"):
            binaries.find_binaries(self.caller)
