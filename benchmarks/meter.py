"""Measures a command together with its children and its PostgreSQL."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import psutil

SITEDEX = Path(sys.executable).with_name("sitedex")
SITE_DEFAULTS = {"delay": 0, "concurrency": 16}
_SAMPLE_SECONDS = 1


@dataclass(frozen=True)
class Cost:
    wall: float = 0
    cpu: float = 0  # Of every process but the web server.
    database_cpu: float = 0
    peak_megabytes: float = 0  # Of the largest of the command's processes.
    database_own_megabytes: float = 0  # Of its largest process, without the shared buffers.

    def __add__(self, other: "Cost") -> "Cost":
        """Of two commands, one after the other."""
        pairs = list(zip(astuple(self), astuple(other), strict=True))
        return Cost(*map(sum, pairs[:3]), *map(max, pairs[3:]))


OnProgress = Callable[[Cost], None]


def environment_for(home: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith("SITEDEX_")}
    return inherited | {"SITEDEX_HOME": str(home), "no_proxy": "127.0.0.1"}


def measure(home: Path, command: Sequence[str | Path], on_progress: OnProgress = lambda _: None) -> Cost:
    postmaster = postmaster_of(home)
    database_before, start = cpu_of(postmaster), time.monotonic()
    peak = database_own = 0

    def cost(wall: float, own_cpu: float) -> Cost:
        database_cpu = cpu_of(postmaster) - database_before
        return Cost(wall, own_cpu + database_cpu, database_cpu, peak / 1e6, database_own / 1e6)

    process = psutil.Popen(command, env=environment_for(home), stdout=subprocess.DEVNULL)
    next_sample = start
    try:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            time.sleep(0.02)
            if time.monotonic() > next_sample:
                peak = max(peak, process.memory_info().rss, *(each for each, _ in _memory_of_children(process)))
                for resident, shared in _memory_of_children(postmaster):
                    database_own = max(database_own, resident - shared)
                on_progress(cost(time.monotonic() - start, cpu_of(process)))
                next_sample += _SAMPLE_SECONDS
    except KeyboardInterrupt:
        process.send_signal(signal.SIGINT)
        process.wait()
        raise
    wall = time.monotonic() - start
    if os.waitstatus_to_exitcode(ended[1]):
        sys.exit(f"{command} failed")
    usage: resource.struct_rusage = ended[2]
    time.sleep(0.5)  # For the command's backends to end and be counted.
    # A child's own record counts the memory of this process too, so it serves only where that is less.
    if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        peak = usage.ru_maxrss * 1024
    return cost(wall, usage.ru_utime + usage.ru_stime)


def write_sites(home: Path, sites: Sequence[dict[str, Any]]) -> Path:
    config = home / "sites.yaml"
    config.write_text(json.dumps({"defaults": SITE_DEFAULTS, "sites": sites}))
    return config


def crawl(
    home: Path,
    sites: Sequence[dict[str, Any]],
    *flags: str,
    command: str = "crawl",
    on_progress: OnProgress = lambda _: None,
) -> Cost:
    return measure(home, [SITEDEX, command, "--quiet", "--config", write_sites(home, sites), *flags], on_progress)


def postmaster_of(home: Path) -> psutil.Process:
    return psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))


def cpu_of(process: psutil.Process) -> float:
    seconds = sum(process.cpu_times()[:4])  # With the children that have ended.
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:4])
    return float(seconds)


def _memory_of_children(process: psutil.Process) -> Iterator[tuple[int, int]]:
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            memory = child.memory_info()
            yield memory.rss, memory.shared
