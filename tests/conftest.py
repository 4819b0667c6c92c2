"""A real PostgreSQL for every test that asks for one, and an environment that the developer's own cannot reach."""

import gc
import os
import shutil
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from hypothesis import settings

from sitedex.index.word_lists import store_word_list
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.sandbox.gc_tuning import collect_garbage_rarely
from sitedex.sandbox.pool import reusing_children
from sitedex.store.upgrade import open_database
from tests.support.databases import ReusedDatabase, new_database
from tests.support.embeddings import EmbeddingServer
from tests.support.index import Index
from tests.support.postgres import execute
from tests.support.stores import AzuriteContainer, MinioBucket, running_azurite, running_minio
from tests.support.website import Website

HEAVY_FIXTURES = {"airflow_home", "up", "browser", "pgvector", "minio", "azurite"}
ABSENT_PARTS = str(Path(__file__).parent / "support" / "absent")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
collect_garbage_rarely()
# Without bytecode, each run would rewrite every test module, and each child process would compile the package.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests with the mark `heavy`")


def pytest_configure(config):
    """A quick run hides the heavy parts, so a test that lacks its mark fails even where they are installed."""
    if config.getoption("quick"):
        config.option.markexpr = "not heavy"
        sys.path.insert(0, ABSENT_PARTS)
        for name in ("PATH", "PYTHONPATH"):
            os.environ[name] = os.pathsep.join(filter(None, [ABSENT_PARTS, os.environ.get(name)]))
        os.environ["HF_HUB_CACHE"] = ABSENT_PARTS


def pytest_itemcollected(item):
    if HEAVY_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.heavy)


def pytest_collection_finish():
    gc.freeze()  # Hypothesis and some tests ask for a collection, which need not visit the modules.


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a delay or for another process."""
    return os.cpu_count() + 1


@pytest.fixture(scope="session", autouse=True)
def _clean_environment(tmp_path_factory):
    """For the whole session, so that fixtures of a wider scope than one test are covered too."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("SITEDEX_", "AWS_", "AZURE_")) or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setenv("SITEDEX_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("HF_HUB_OFFLINE", "1")  # `make test` has downloaded the model.
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's SITEDEX_HOME. A cluster that the test starts there is stopped."""
    folder = tmp_path_factory.getbasetemp() / f"home-{uuid4().hex[:8]}"
    monkeypatch.setenv("SITEDEX_HOME", str(folder))
    yield folder
    PrivateCluster(folder).stop()
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    cluster = PrivateCluster(folder)
    cluster.start()
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as admin:
        for setting in ("fsync", "full_page_writes", "autovacuum"):
            admin.execute(f"alter system set {setting} = off")
        admin.execute("select pg_reload_conf()")
    yield cluster
    cluster.stop()
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def migrated_template(cluster):
    with new_database(cluster, "template0") as name:
        engine = open_database(cluster.url(name))
        with engine.begin() as connection:
            for language in ("en", "de"):  # Or each test that loads such a page would take half a second more.
                store_word_list(connection, language)
        engine.dispose()
        yield name


@pytest.fixture(scope="session")
def reused_database(cluster, migrated_template):
    with closing(ReusedDatabase(cluster, migrated_template)) as database:
        yield database


@pytest.fixture
def database_url(reused_database):
    with reused_database.lent() as url:
        yield url


@pytest.fixture
def empty_database_url(cluster):
    with new_database(cluster, "template0") as name:
        yield cluster.url(name)


@pytest.fixture
def engine(database_url, reused_database):
    return reused_database.engine.execution_options()  # The same sessions, but listeners end with the test.


@pytest.fixture
def role(cluster):
    """A new role that may log in. Roles belong to the whole cluster, so each test's has a name of its own."""
    name = f"app_{uuid4().hex}"
    execute(cluster.url(), f"create role {name} login")
    return name


@pytest.fixture
def new_website():
    with ExitStack() as stack:
        yield lambda tls=None: stack.enter_context(closing(Website(tls)))


@pytest.fixture
def website(new_website):
    return new_website()


@pytest.fixture(scope="session")
def spare_parsers():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(autouse=True)
def _reused_parsers(spare_parsers):
    """A parser process takes seconds to load its libraries, so it serves until `spare_parsers` is closed."""
    spare_parsers.enter_context(reusing_children())


@pytest.fixture(autouse=True)
def _brief_measure(monkeypatch):
    """Each crawl ends with up to forty searches of its site, which would take longer than most tests' crawls."""
    monkeypatch.setattr("sitedex.report.measure._SECONDS", 0)


@pytest.fixture
def index(engine, website):
    return Index(engine, website)


@pytest.fixture(scope="session")
def pgvector(cluster):
    """From what `make test` has downloaded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sitedex.local.postgres.pgvector.CONDA_PROGRAMS", ())
        cluster.provide_pgvector()


@pytest.fixture(scope="session")
def minio_endpoint(tmp_path_factory):
    with running_minio(tmp_path_factory.mktemp("minio")) as endpoint:
        yield endpoint


@pytest.fixture(scope="session")
def azurite_endpoint(tmp_path_factory):
    with running_azurite(tmp_path_factory.mktemp("azurite")) as endpoint:
        yield endpoint


@pytest.fixture
def minio(minio_endpoint):
    return MinioBucket(minio_endpoint)


@pytest.fixture
def azurite(azurite_endpoint):
    return AzuriteContainer(azurite_endpoint)


@pytest.fixture
def embedding_server():
    with closing(EmbeddingServer()) as server:
        yield server


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The addresses of made-up host names, which a test may add to. No name server is asked for such a name."""

    def resolve(name, *arguments, **options):
        if name not in known and str(name).endswith((".test", ".example")):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return system_resolve(known.get(name, name), *arguments, **options)

    known, system_resolve = {}, socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return known
