"""Stores where the start URLs' redirects end (their landings), so that all workers and crawls use one scope."""

from collections.abc import Mapping

from sqlalchemy import Connection

from sitedex.discover.admission import Admission
from sitedex.discover.recheck import judge_again
from sitedex.store.queries import Queries, records
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker

SQL = Queries(__file__)


def current_admission(run: Run) -> Admission:
    admission = Admission(run.site)
    with run.engine.connect() as connection:
        read_landings(connection, run, admission)
    return admission


def read_landings(connection: Connection, run: Run, admission: Admission) -> None:
    landings = SQL.landings(connection, site_id=run.site_id).scalar() or {}
    if landings != admission.scope.landings:
        admission.scope.set_landings(landings)


def write_landings(connection: Connection, worker: Worker, admission: Admission, new: Mapping[str, str]) -> None:
    """If the scope changes, the same transaction queues the URLs that come into it and rejects those that leave it."""
    scope, start_urls = admission.scope, set(worker.run.site.start_urls)
    landings = {url: end for url, end in {**scope.landings, **new}.items() if url != end and url in start_urls}
    if landings == scope.landings:
        return
    SQL.set_landings(connection, site_id=worker.run.site_id, landings=records(landings))
    folders = scope.folders
    scope.set_landings(landings)
    if scope.folders != folders:
        judge_again(connection, worker, admission)
