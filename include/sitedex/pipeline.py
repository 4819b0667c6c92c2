"""The stages in order. The DAG and `--direct` both run these."""

from contextlib import suppress
from inspect import unwrap

from sitedex.clean.stage import clean
from sitedex.discover.stage import discover
from sitedex.extract.stage import extract
from sitedex.fetch.stage import fetch
from sitedex.index.embedders.base import EmbeddingError
from sitedex.job import Job
from sitedex.load.stage import load
from sitedex.report.outcome import Outcome
from sitedex.report.stage import report
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import Context, Run, load_run, open_run
from sitedex.store.state.threads import work_in_threads
from sitedex.store.state.workers import Worker, staged

_MOST_LOADING_THREADS = 3  # More would only wait for Python, or for the lock on the site's statistics.


@staged(Stage.LOAD)
def _load_in_threads(worker: Worker) -> None:
    site = worker.run.site
    # Which of several nearly equal pages are folded depends on the order in which they are loaded.
    threads = 1 if site.near_duplicates else min(site.parser_processes, _MOST_LOADING_THREADS)
    work_in_threads(worker, unwrap(load), threads)


STAGES = {
    Stage.DISCOVER: discover,
    Stage.FETCH: fetch,
    Stage.EXTRACT: extract,
    Stage.CLEAN: clean,
    Stage.LOAD: _load_in_threads,
}


def embed(run: Run) -> dict[str, int]:
    """The stage that follows load on a site with `embeddings`. Other sites do not load its code."""
    from sitedex.embed import stage

    return stage.embed(run)


def run_directly(context: Context, job: Job) -> Outcome:
    """One run, without Airflow."""
    run = open_run(context, job)
    for stage in STAGES.values():
        stage(run)
        run = load_run(context, run.id)  # Another run may have widened the crawl meanwhile.
    if run.site.embeddings:
        with suppress(EmbeddingError):  # The report stage reports it.
            embed(run)
    return report(run)
