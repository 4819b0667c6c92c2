import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from sitedex.fetch.http.tickets import LoginFailed
from sitedex.fetch.login.attempts import LoginAttempts
from sitedex.job import Job
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import Task, open_run
from sitedex.store.state.workers import staged


def test_workers_that_start_together_send_a_wrong_password_once(index):
    together, tries = Barrier(3, timeout=60), []

    def refuse():
        tries.append(1)
        time.sleep(0.2)
        raise LoginFailed("it was refused")

    @staged(Stage.FETCH)
    def log_in(worker):
        together.wait()
        with pytest.raises(LoginFailed, match="it was refused"):
            LoginAttempts(worker, None, index.website.url(), refuse).log_in()

    run = open_run(index.context, Job(site="test"))
    runs = [replace(run, context=replace(run.context, task=Task(map_index=number))) for number in range(3)]
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(log_in, runs))
    assert tries == [1]
