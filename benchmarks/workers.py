"""What a second worker gains under Airflow's scheduler."""

import os
import subprocess
import sys
from collections.abc import Sequence

from benchmarks.harness import print_table, temporary_home
from benchmarks.meter import SITEDEX, environment_for, measure, write_sites
from benchmarks.server import free_port
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.orchestration.names import site_dag_id
from sitedex.store.database import connect
from sitedex.store.queries import Queries

SQL = Queries(__file__)
STAGES = ["extract", "clean", "load"]


def print_workers(start_urls: Sequence[str]) -> None:
    one, two = (_seconds_of_stages(start_urls, workers) for workers in (1, 2))
    print_table(
        ["Workers, with one parser each", *(f"{stage}, s" for stage in STAGES), "Together", "÷ one worker"],
        (
            [str(workers), *(f"{each:.1f}" for each in (*seconds, sum(seconds))), f"{sum(seconds) / sum(one):.2f}"]
            for workers, seconds in ((1, one), (2, two))
        ),
    )


def _seconds_of_stages(start_urls: Sequence[str], workers: int) -> list[float]:
    """Each from the start of its first task to the end of its last."""
    with temporary_home() as home:
        site = {"name": "manuals", "start_urls": start_urls, "workers": workers, "parser_processes": 1}
        config = write_sites(home, [site])
        up = [os.fspath(SITEDEX), "up", "--config", os.fspath(config), "--port", str(free_port())]
        with subprocess.Popen(up, env=environment_for(home), stdout=subprocess.PIPE) as airflow:
            try:
                if not (airflow.stdout and airflow.stdout.readline()):
                    sys.exit("sitedex up did not start")
                measure(home, [SITEDEX, "crawl", "--quiet", "--config", config])
            finally:
                airflow.terminate()
        engine = connect(PrivateCluster(home).url("airflow"))
        with engine.connect() as connection:
            seconds = {row.task_id: row.seconds for row in SQL.spans(connection, dag_id=site_dag_id("manuals"))}
        engine.dispose()
    return [seconds[stage] for stage in STAGES]
