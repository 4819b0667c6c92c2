"""The runs that carry out a crawl."""

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.job import Job
from sitedex.store.queries import Queries

SQL = Queries(__file__)


class RunRecord(Struct):
    job: Job
    dag_id: str | None  # None under --direct.
    dag_run_id: str | None
    is_worked_on: bool  # A task holds a lease. Between two tasks, none does.


def latest_runs(engine: Engine, crawl_id: int) -> list[RunRecord]:
    """The crawl's latest run of its own kind in each DAG, newest first."""
    with engine.connect() as connection:
        return SQL.latest_runs.structs(connection, RunRecord, crawl_id=crawl_id)


def starting_run(engine: Engine, crawl_id: int, kind: str) -> RunRecord:
    """The crawl's latest run of this kind that does not continue another."""
    with engine.connect() as connection:
        return SQL.starting_run.structs(connection, RunRecord, crawl_id=crawl_id, kind=kind)[0]


def crawls_of_dag_run(engine: Engine, dag_id: str, dag_run_id: str) -> dict[int, str]:
    """The id of its latest crawl of each site, with the run's own kind. A cleared run may have crawled again."""
    with engine.connect() as connection:
        return {
            row.crawl_id: row.kind for row in SQL.crawls_of_dag_run(connection, dag_id=dag_id, dag_run_id=dag_run_id)
        }
