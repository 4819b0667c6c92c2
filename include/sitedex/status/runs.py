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
    """The crawl's latest run in each DAG, newest first."""
    with engine.connect() as connection:
        return SQL.latest_runs.structs(connection, RunRecord, crawl_id=crawl_id)


def starting_run(engine: Engine, crawl_id: int, kind: str) -> RunRecord:
    """The crawl's latest run of this kind that does not continue another."""
    with engine.connect() as connection:
        return SQL.starting_run.structs(connection, RunRecord, crawl_id=crawl_id, kind=kind)[0]


def crawls_of_dag_run(engine: Engine, dag_id: str, dag_run_id: str) -> list[int]:
    """One for each site. Where the DAG run was cleared and crawled again, the latest."""
    with engine.connect() as connection:
        return list(SQL.crawls_of_dag_run(connection, dag_id=dag_id, dag_run_id=dag_run_id).scalars())
