"""The discover stage: queues what a run was asked for."""

from collections.abc import Iterator
from functools import partial

from sitedex import rule_versions, urls
from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.discover.landings import current_admission
from sitedex.discover.recheck import queue_added_urls, queue_known_urls
from sitedex.discover.scope import Scope
from sitedex.discover.topic import begin_or_resume
from sitedex.inputs.folders import LocalFolder
from sitedex.job import JobKind
from sitedex.reasons import Reason
from sitedex.store.state.frontier import CHUNK_SIZE, AddedBy, Candidate, Frontier, Role, Via, chunks
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.mass_change import REFUSED_RULES
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker, staged
from sitedex.store.transitions import redoing


@staged(Stage.DISCOVER)
def discover(worker: Worker) -> None:
    run = worker.run
    admission = current_admission(run)
    match run.job.kind:
        case JobKind.CRAWL:
            _offer(worker, admission, _seeds(run.site))
            queue_known_urls(worker, admission)
            _offer(worker, admission, _files(worker))
        case JobKind.ADD:
            _offer(worker, admission, _additions(run))
            if run.job.rechecks:
                queue_added_urls(worker, admission)
        case JobKind.TOPIC if run.job.topic:
            begin_or_resume(worker, run.job.topic)
        case JobKind.REINDEX:
            _queue_outdated_documents(worker)


def _offer(worker: Worker, admission: Admission, candidates: Iterator[Candidate]) -> None:
    for chunk in chunks(map(admission.judge, candidates)):
        with worker.transaction() as connection:
            Frontier(worker, connection).offer(chunk)


def _seeds(site: Site) -> Iterator[Candidate]:
    for url in site.entry_urls:
        yield Candidate(url=url, found_via=Via.START)
    for url in site.sitemaps + site.feeds:
        yield Candidate(url=url, found_via=Via.SETTINGS, role=Role.LISTING)
    for url in site.web_start_urls:
        yield Candidate(url=f"{urls.origin_of(url)}/sitemap.xml", found_via=Via.GUESS, role=Role.LISTING)


def _files(worker: Worker) -> Iterator[Candidate]:
    run, warn = worker.run, partial(_warn_of_unlistable, worker)
    file = partial(Candidate, found_via=Via.FOLDER, depth=1)
    for folder in run.site.folders:
        if isinstance(folder, LocalFolder):
            yield from (file(url=url) for url in folder.file_urls(warn))
        else:
            from sitedex.object_storage.reader import BucketReader

            objects = BucketReader(folder, run.site, run.filesystem_for).objects(warn)
            yield from (file(url=url, version=info.version, size=info.size) for url, info in objects)


def _warn_of_unlistable(worker: Worker, url: str, cause: str | None) -> None:
    """For a bucket, the warning also fails the crawl. See report/verdict.py."""
    if Scope(worker.run.site).excludes(url) and url not in worker.run.site.entry_urls:
        return
    # A warning needs a page row, so the subfolder gets one. Its reason keeps it from being requested.
    candidate = Candidate(
        url=urls.as_stored(url), found_via=Via.FOLDER, role=Role.LISTING, reason=Reason.LISTING, depth=1
    )
    with worker.transaction() as connection:
        page_id = Frontier(worker, connection).offer([candidate])[candidate.url]
        worker.record(connection, [Event.warning(page_id, Reason.FOLDER_UNLISTABLE, cause)])


def _additions(run: Run) -> Iterator[Candidate]:
    added_by = AddedBy.STRANGER if run.job.from_stranger else AddedBy.OPERATOR
    for addition in run.job.additions:
        yield Candidate(url=addition.url, found_via=Via.ADDED, added_by=added_by, tags=addition.tags)


def _queue_outdated_documents(worker: Worker) -> None:
    site = worker.run.site
    requeue = partial(
        redoing.requeue_outdated,
        site_id=worker.run.site_id,
        extract_rules=rule_versions.current_extract_rules(site),
        clean_rules=rule_versions.clean_rules(site),
        refused_rules=REFUSED_RULES,
        limit=CHUNK_SIZE,
    )
    after = 0
    while True:
        with worker.transaction() as connection:  # One for each chunk, so that a takedown need not wait for them all.
            pages = requeue(connection, after=after).all()
            # A document may prove unchanged, so it gets an event only if a brake or an approval will look for one.
            noted = [page for page in pages if worker.run.job.allow_deletions or not page.is_only_cleaned]
            worker.record(connection, [Event(page.id, "queued", detail="reindex") for page in noted])
            worker.counts["queued"] += len(pages) - len(noted)
        if not pages:
            return
        after = max(page.id for page in pages)
