"""What the benchmarks share."""

import os
import platform
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sitedex.local.postgres.cluster import PrivateCluster


@contextmanager
def temporary_home() -> Iterator[Path]:
    """A SITEDEX_HOME with a running cluster, both gone afterwards."""
    with TemporaryDirectory(prefix="sitedex-bench-") as folder:
        cluster = PrivateCluster(Path(folder))
        cluster.start()
        try:
            yield Path(folder)
        finally:
            cluster.stop()


def print_machine() -> None:
    print(f"{os.cpu_count()} cores, {platform.machine()}, load {os.getloadavg()[0]:.1f}")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    print()
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
