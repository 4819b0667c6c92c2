"""Crawls, and the runs that carry them out."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Engine

from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.inputs.buckets import FilesystemFor, no_filesystem
from sitedex.inputs.logins import Login
from sitedex.inputs.sites_file import UnlistedSite
from sitedex.job import Job, JobKind
from sitedex.store.queries import Queries, records
from sitedex.store.state.inheritance import keep_inheritance
from sitedex.store.state.stemmers import mark_outdated_pages
from sitedex.store.transitions import redoing

SQL = Queries(__file__)
# A value for clean_rules that equals no digest, so that the page is cleaned again.
_TO_TRANSFORM_AGAIN = "to transform again"


@dataclass(frozen=True)
class Task:
    """The Airflow task that does the work. Without Airflow it has no ids."""

    dag_id: str | None = None
    run_id: str | None = None
    task_id: str | None = None
    map_index: int | None = None
    try_number: int | None = None
    clear_number: int = 0  # How often its DAG run has been cleared.


@dataclass(frozen=True)
class Context:
    """What Airflow, or the command line, gives to a stage."""

    engine: Engine
    settings_for: Callable[[Job], Site]
    login_for: Callable[[str], Login]  # By the id of an Airflow Connection.
    task: Task = Task()
    filesystem_for: FilesystemFor = no_filesystem


@dataclass(frozen=True)
class Run:
    """One pass through the stages, bound to its crawl."""

    id: int
    crawl_id: int
    site_id: int
    crawl_kind: JobKind
    job: Job
    site: Site
    context: Context

    @property
    def engine(self) -> Engine:
        return self.context.engine

    @property
    def login_for(self) -> Callable[[str], Login]:
        return self.context.login_for

    @property
    def filesystem_for(self) -> FilesystemFor:
        return self.context.filesystem_for

    @property
    def joined_another_kind(self) -> bool:
        """Such a run does only its own job. The crawl's own runs do the rest."""
        return self.job.kind is not self.crawl_kind


def open_run(context: Context, job: Job) -> Run:
    """Joins the site's open crawl, or opens one. A retried or cleared DAG run gets the same run as before."""
    settings = context.settings_for(job)
    is_configured = bool(settings.start_urls) and not job.start_urls and not job.topic
    dag_run = {"dag_id": context.task.dag_id, "dag_run_id": context.task.run_id}
    with context.engine.begin() as connection:
        _check_that_there_is_work(connection, job)
        site = SQL.lock_site_by_name(connection, name=job.site, is_configured=is_configured).one()
        site_id = site.id
        if site.is_configured and not is_configured:
            raise UsageError(
                f"site {job.site!r} has its settings in a sites file, and the one in use does not list it: "
                "give that file with --config, or choose another name"
            )
        if isinstance(settings, UnlistedSite):
            keep_inheritance(connection, site_id, settings)
        mark_outdated_pages(connection, site_id)
        run_id = SQL.run_of_dag_run(connection, site_id=site_id, **dag_run).scalar()
        run_id = run_id or _add_run(connection, context, site_id, job)
    return load_run(context, run_id)


def run_after_clearing(run: Run) -> Run:
    """The DAG run's latest run. If its crawl failed and the DAG run has been cleared since, a new crawl is opened."""
    task = run.context.task
    with run.engine.begin() as connection:
        lock_site(connection, run.site_id)
        latest = SQL.latest_run(connection, site_id=run.site_id, dag_id=task.dag_id, dag_run_id=task.run_id).one()
        run_id = latest.id
        if latest.status == "running":
            SQL.note_clear_number(connection, id=run_id, clear_number=task.clear_number)
        elif latest.status == "failed" and task.clear_number > latest.clear_number:
            # Deletions were approved for the failed crawl only.
            job = replace(msgspec.convert(latest.first_request, Job), crawl_id=None, allow_deletions=False)
            run_id = _add_run(connection, run.context, run.site_id, job)
    return load_run(run.context, run_id)


def _add_run(connection: Connection, context: Context, site_id: int, job: Job) -> int:
    task = context.task
    if job.kind is JobKind.REINDEX and not job.crawl_id and context.settings_for(job).transform:
        # A transform may read data that no digest covers, so a reindex's first run applies it again, once.
        redoing.outdate_stems(connection, site_id=site_id, outdated=_TO_TRANSFORM_AGAIN)
    crawl_id = job.crawl_id or SQL.open_or_join_crawl(connection, site_id=site_id, kind=job.kind.value).scalar_one()
    run_id: int = SQL.add_run(
        connection,
        site_id=site_id,
        crawl_id=crawl_id,
        request=records(job),
        dag_id=task.dag_id,
        dag_run_id=task.run_id,
        clear_number=task.clear_number,
    ).scalar_one()
    return run_id


def _check_that_there_is_work(connection: Connection, job: Job) -> None:
    """A job without URLs must not create a site from a mistyped name."""
    brings_urls = job.kind in (JobKind.CRAWL, JobKind.TOPIC) or job.additions
    if not (brings_urls or SQL.has_site(connection, name=job.site).scalar()):
        action = "reindex" if job.kind is JobKind.REINDEX else "recheck"
        raise UsageError(f"site {job.site!r} has not been crawled, so there is nothing to {action}")


def load_run(context: Context, run_id: int) -> Run:
    with context.engine.connect() as connection:
        row = SQL.run(connection, id=run_id).one_or_none()
    if row is None:
        raise UsageError("this run's site or its history has been removed; start a new run")
    job = msgspec.convert(row.request, Job)
    return Run(run_id, row.crawl_id, row.site_id, JobKind(row.kind), job, context.settings_for(job), context)


def run_of_dag_run(context: Context, dag_id: str, dag_run_id: str) -> Run | None:
    with context.engine.connect() as connection:
        run_id = SQL.run_of_dag_run(connection, dag_id=dag_id, dag_run_id=dag_run_id, site_id=None).scalar()
    return load_run(context, run_id) if run_id else None


def lock_site(connection: Connection, site_id: int) -> None:
    SQL.lock_site(connection, id=site_id)


def is_open(connection: Connection, run: Run) -> bool:
    return bool(SQL.crawl_is_open(connection, id=run.crawl_id).scalar())


def store_job(engine: Engine, job: Job) -> UUID:
    with engine.begin() as connection:
        request_id: UUID = SQL.store_job(connection, body=records(job)).scalar_one()
    return request_id


def take_job(context: Context, request_id: str) -> Job | None:
    """Only one DAG run may take a stored job, so nobody can replay its trust or its approval."""
    used_by = f"{context.task.dag_id}/{context.task.run_id}"
    with context.engine.begin() as connection:
        body = SQL.take_job(connection, id=request_id, used_by=used_by).scalar()
    return None if body is None else msgspec.convert(body, Job)
