"""One try of one task, for a test to run as a process and kill: DATABASE_URL SETTINGS STAGE LEASE_SECONDS."""

import json
import sys

from sitedex.config import Site
from sitedex.job import Job
from sitedex.pipeline import STAGES
from sitedex.report.stage import report
from sitedex.store.database import connect
from sitedex.store.state import workers
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import Context, Task, open_run

ALL_STAGES = STAGES | {Stage.REPORT: report}


def run_of(engine, settings, stage, *, map_index=0, try_number=1):
    """The one run of a DAG run, as this task of it sees it."""
    site = Site(**settings)
    task = Task("a_dag", "a_run", stage.value, map_index, try_number)
    return open_run(Context(engine, lambda _: site, {}.__getitem__, task), Job(site=site.name))


if __name__ == "__main__":
    url, settings, name, lease_seconds = sys.argv[1:]
    workers.LEASE_SECONDS = float(lease_seconds)
    ALL_STAGES[Stage(name)](run_of(connect(url), json.loads(settings), Stage(name)))
