"""Where a first crawl's time goes: for each stage, to its own process, to its parsers and to PostgreSQL."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import psutil
from numpy.typing import NDArray

from benchmarks.harness import print_table, temporary_home
from benchmarks.meter import SITE_DEFAULTS, cpu_of, postmaster_of
from sitedex.config import Site
from sitedex.inputs.logins import Login
from sitedex.job import Job
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.pipeline import STAGES
from sitedex.report.stage import report
from sitedex.sandbox.gc_tuning import collect_garbage_rarely
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import Context, Run, open_run
from sitedex.store.upgrade import open_database


def print_profile(sites: Sequence[dict[str, Any]]) -> None:
    collect_garbage_rarely()  # As the command line does.
    settings = {site["name"]: Site.model_validate(SITE_DEFAULTS | site) for site in sites}
    stages: dict[Stage, Callable[[Run], object]] = {**STAGES, Stage.REPORT: report}
    seconds = {name: np.zeros(4) for name in stages}
    with temporary_home() as home:
        postmaster = postmaster_of(home)
        context = Context(
            open_database(PrivateCluster(home).url()),
            lambda job: settings[job.site],
            dict[str, Login]().__getitem__,
        )
        for site in settings:
            run = open_run(context, Job(site=site))
            for name, stage in stages.items():
                before = _clocks(postmaster)
                stage(run)
                seconds[name] += _clocks(postmaster) - before
        context.engine.dispose()
    print_table(
        ["Stage", "Own process, CPU s", "Parsers", "PostgreSQL", "Wall s"],
        ([name, *(f"{each:.1f}" for each in row)] for name, row in seconds.items()),
    )


def _clocks(postmaster: psutil.Process) -> NDArray[np.float64]:
    own = os.times()
    return np.array([own.user + own.system, own.children_user + own.children_system, cpu_of(postmaster), own.elapsed])
