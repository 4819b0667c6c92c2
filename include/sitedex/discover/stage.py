"""The discover stage: queues what a run was asked for."""

from collections.abc import Iterator
from functools import partial

from sitedex import rule_versions as rules
from sitedex import urls
from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.discover.recheck import queue_known_urls, shorten_paths
from sitedex.discover.scope import Scope
from sitedex.discover.topic import begin_or_resume
from sitedex.job import Kind
from sitedex.reasons import Reason
from sitedex.store.frontier import AddedBy, Find, Frontier, Role, Via, chunks
from sitedex.store.lineage import Event, Stage
from sitedex.store.mass_change import REFUSED_RULES
from sitedex.store.queries import Queries
from sitedex.store.runs import Run
from sitedex.store.workers import Worker, staged

SQL = Queries(__file__)


@staged(Stage.DISCOVER)
def discover(worker: Worker) -> None:
    run = worker.run
    match run.request.kind:
        case Kind.CRAWL:
            _offer(worker, _seeds(run.site))
            if run.request.crawl_id is None:
                shorten_paths(worker)
            queue_known_urls(worker)
            _offer(worker, _files(worker))
        case Kind.ADD:
            _offer(worker, _additions(run))
            if run.request.rechecks:
                queue_known_urls(worker, added_only=True)
        case Kind.TOPIC if run.request.topic:
            begin_or_resume(worker, run.request.topic)
        case Kind.REINDEX:
            _queue_outdated_documents(worker)


def _offer(worker: Worker, finds: Iterator[Find]) -> None:
    for chunk in chunks(map(Admission(worker.run.site).judge, finds)):
        with worker.transaction() as connection:
            Frontier(worker, connection).offer(chunk)


def _seeds(site: Site) -> Iterator[Find]:
    for url in site.entry_urls:
        yield Find(url=url, found_via=Via.START)
    for url in site.sitemaps + site.feeds:
        yield Find(url=url, found_via=Via.SETTINGS, role=Role.LISTING)
    for url in site.web_start_urls:
        yield Find(url=f"{urls.origin_of(url)}/sitemap.xml", found_via=Via.GUESS, role=Role.LISTING)


def _files(worker: Worker) -> Iterator[Find]:
    for folder in worker.run.site.folders:
        for url in folder.file_urls(partial(_warn_of_unlistable, worker)):
            yield Find(url=url, found_via=Via.FOLDER, depth=1)


def _warn_of_unlistable(worker: Worker, url: str, error: OSError) -> None:
    if Scope(worker.run.site).excludes(url):
        return
    # The subfolder needs a row to have lineage. As a listing, it is never requested.
    find = Find(url=urls.as_stored(url), found_via=Via.FOLDER, role=Role.LISTING, reason=Reason.LISTING, depth=1)
    with worker.transaction() as connection:
        page_id = Frontier(worker, connection).offer([find])[find.url]
        worker.record(connection, [Event.warning(page_id, Reason.FOLDER_UNLISTABLE, error.strerror)])


def _additions(run: Run) -> Iterator[Find]:
    added_by = AddedBy.STRANGER if run.request.from_stranger else AddedBy.OPERATOR
    for addition in run.request.additions:
        yield Find(url=addition.url, found_via=Via.ADDED, added_by=added_by, tags=addition.tags)


def _queue_outdated_documents(worker: Worker) -> None:
    site = worker.run.site
    with worker.transaction() as connection:
        page_ids = SQL.queue_outdated_documents(
            connection,
            site_id=worker.run.site_id,
            extract_rules=rules.extract_rules(site),
            clean_rules=rules.clean_rules(site),
            refused_rules=REFUSED_RULES,
        ).scalars()
        worker.record(connection, [Event(page_id, "queued", detail="reindex") for page_id in page_ids])
