"""Measures a command together with its children and its PostgreSQL."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

SITE_DEFAULTS = {"delay": 0, "concurrency": 16}
_SAMPLE_SECONDS = 1


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float  # Of every process but the web server.
    database_cpu: float
    peak_megabytes: float  # Of the largest of the command's processes.
    database_peak_megabytes: float  # Of its largest process, with the shared buffers that it has touched.
    database_own_megabytes: float  # The same without them.


def measure(home: Path, command: Sequence[str | Path]) -> Cost:
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("SITEDEX_")}
    postmaster = postmaster_of(home)
    database_before, start = cpu_of(postmaster), time.monotonic()
    database_peak = database_own = 0
    process = subprocess.Popen(command, env=environment | {"SITEDEX_HOME": str(home), "no_proxy": "127.0.0.1"})
    next_sample = start
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        time.sleep(0.02)
        if time.monotonic() > next_sample:
            for resident, shared in _memory_of_children(postmaster):
                database_peak, database_own = max(database_peak, resident), max(database_own, resident - shared)
            next_sample += _SAMPLE_SECONDS
    wall = time.monotonic() - start
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode:
        sys.exit(f"{command} failed")
    usage: resource.struct_rusage = ended[2]
    time.sleep(0.5)  # For the command's backends to end and be counted.
    database_cpu = cpu_of(postmaster) - database_before
    cpu = usage.ru_utime + usage.ru_stime + database_cpu
    return Cost(wall, cpu, database_cpu, usage.ru_maxrss * 1024 / 1e6, database_peak / 1e6, database_own / 1e6)


def crawl(home: Path, sites: Sequence[dict[str, Any]], *flags: str) -> Cost:
    config = home / "sites.yaml"
    config.write_text(json.dumps({"defaults": SITE_DEFAULTS, "sites": sites}))
    return measure(home, [Path(sys.executable).with_name("sitedex"), "crawl", "--quiet", "--config", config, *flags])


def postmaster_of(home: Path) -> psutil.Process:
    return psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))


def cpu_of(postmaster: psutil.Process) -> float:
    seconds = sum(postmaster.cpu_times()[:4])  # With the children that have ended.
    for child in postmaster.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return float(seconds)


def _memory_of_children(postmaster: psutil.Process) -> Iterator[tuple[int, int]]:
    for child in postmaster.children():
        with suppress(psutil.NoSuchProcess):
            memory = child.memory_info()
            yield memory.rss, memory.shared
