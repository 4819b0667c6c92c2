import pytest

from tests.cluster.services import CeleryCluster


@pytest.fixture
def celery(tmp_path):
    cluster = CeleryCluster(tmp_path)
    yield cluster
    cluster.stop()
