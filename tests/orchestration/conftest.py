"""One local Airflow for all these tests, since loading and migrating it is slow.

It is loaded in a process of its own, so that its settings and its logging stay out of the other tests.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from sitedex.local.airflow.home import airflow_environment
from sitedex.local.postgres.cluster import PrivateCluster
from tests.support import inside_airflow
from tests.support.command import PATIENCE_SECONDS, Command, write_sites


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "airflow_home" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("airflow"))


@pytest.fixture(scope="session")
def airflow_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("airflow")
    yield home
    PrivateCluster(home).stop()


@pytest.fixture(scope="session")
def airflow_process(airflow_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SITEDEX_HOME", str(airflow_home))
        environment = airflow_environment("", None)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), inside_airflow.start, [environment]) as process:
        yield process


class Airflow:
    """Calls the functions of `inside_airflow` in Airflow's process, with this test's environment variables."""

    def __init__(self, process, environment):
        self._process = process
        self.environment = environment

    def __call__(self, function, *arguments):
        call = self._process.submit(inside_airflow.call, self.environment, function, *arguments)
        return call.result(PATIENCE_SECONDS)


@pytest.fixture
def airflow(airflow_process, index, database_url, tmp_path, home):
    """Its sites file holds the site of `index`, until the test writes another."""
    sites = write_sites(tmp_path, index.settings)
    variables = {"SITEDEX_DATABASE_URL": database_url, "SITEDEX_CONFIG": str(sites), "SITEDEX_HOME": str(home)}
    return Airflow(airflow_process, variables)


@pytest.fixture
def sitedex(tmp_path, database_url, airflow_home):
    return Command(tmp_path, SITEDEX_DATABASE_URL=database_url, SITEDEX_HOME=str(airflow_home))
