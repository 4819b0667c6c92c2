"""The stages in order. The DAG and `--direct` both run these."""

from contextlib import nullcontext, suppress

from sitedex.clean.stage import clean
from sitedex.discover.stage import discover
from sitedex.extract.ahead import reading_ahead
from sitedex.extract.stage import extract
from sitedex.fetch.stage import fetch
from sitedex.index.embedders.base import EmbeddingError
from sitedex.job import Job
from sitedex.load.stage import load
from sitedex.report.outcome import Outcome
from sitedex.report.stage import report
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import Context, Run, load_run, open_run

STAGES = {Stage.DISCOVER: discover, Stage.FETCH: fetch, Stage.EXTRACT: extract, Stage.CLEAN: clean, Stage.LOAD: load}


def embed(run: Run) -> dict[str, int]:
    """The stage that follows load on a site with `embeddings`. Other sites do not load its code."""
    from sitedex.embed import stage

    return stage.embed(run)


def run_directly(context: Context, job: Job) -> Outcome:
    """One run, without Airflow."""
    run = open_run(context, job)
    for name, stage in STAGES.items():
        with reading_ahead(run) if name is Stage.FETCH else nullcontext():
            stage(run)
        run = load_run(context, run.id)  # Another run may have widened the crawl meanwhile.
    if run.site.embeddings:
        with suppress(EmbeddingError):  # The report stage reports it.
            embed(run)
    return report(run)
