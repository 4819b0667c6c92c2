"""Ways to hold a crawl at a known point, and to see what it leaves behind."""

import os
import signal
import threading
from contextlib import contextmanager

import psutil

from tests.support.command import PATIENCE_SECONDS, ended, is_running, wait_until


@contextmanager
def answer_held(website, path):
    """Yields an event that is set once the path has been requested. The answer comes when the block ends."""
    requested, released = threading.Event(), threading.Event()
    answer = website.answers[path]

    def hold(_visit):
        requested.set()
        released.wait(PATIENCE_SECONDS)
        return answer

    website[path] = hold
    try:
        yield requested
    finally:
        released.set()


def leases(index):
    """How many workers, pages and hosts are spoken for."""
    return tuple(
        index.sql(
            "select (select count(*) from sitedex.worker where lease_until is not null),"
            " (select count(*) from sitedex.page where worker_id is not null),"
            " (select count(*) from sitedex.host_visitor)"
        )[0]
    )


def crawl_until_ctrl_c(sitedex, website, path, *options):
    """Presses Ctrl-C while the path is being fetched, and returns once every process of the crawl has gone."""
    with answer_held(website, path) as requested, sitedex.started("crawl", *options) as process:
        wait_until(lambda: requested.is_set() or process.poll() is not None)
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        result = ended(process)
        assert children
        wait_until(lambda: not any(map(is_running, children)))
    return result
