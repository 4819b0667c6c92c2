"""The process in which the command line's DAG runs take place, without a scheduler.

It reads one request a line from standard input, and writes messages to the descriptor in its argument. When
standard input closes, because the command was interrupted or killed, it fails its DAG run and ends at once.
"""

import logging
import multiprocessing
import os
import sys
import threading
from datetime import UTC, datetime
from queue import SimpleQueue
from typing import BinaryIO

import msgspec

from sitedex.local.airflow.dag_messages import Finished, Logged, RunRequest
from sitedex.local.airflow.metadata import prepare_metadata
from sitedex.orchestration.names import ONLY_DAG
from sitedex.sandbox.gc_tuning import collect_garbage_rarely
from sitedex.sandbox.pool import close_spare_children, reusing_children


class _Forwarder(logging.Handler):
    def __init__(self, channel: BinaryIO) -> None:
        super().__init__()
        self._channel = channel

    def emit(self, record: logging.LogRecord) -> None:
        self.send(Logged(record.levelno, record.getMessage(), hasattr(record, "is_usage_error")))

    def send(self, message: Logged | Finished) -> None:
        self._channel.write(msgspec.json.encode(message) + b"\n")


class _DagProcess:
    def __init__(self, channel: BinaryIO) -> None:
        self._forwarder = _Forwarder(channel)
        self._requests: SimpleQueue[RunRequest] = SimpleQueue()
        self._running: tuple[str, datetime] | None = None

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        collect_garbage_rarely()
        import airflow  # noqa: F401 - this sets up logging, and would undo what is set before it.

        self._forward_logs()
        prepare_metadata()
        with reusing_children():
            while True:
                self._forwarder.send(self._run(self._requests.get()))

    def _run(self, run_request: RunRequest) -> Finished:
        from airflow.dag_processing.dagbag import DagBag
        from airflow.listeners.listener import get_listener_manager

        os.environ[ONLY_DAG] = run_request.dag_id
        bag = DagBag()
        if run_request.dag_id not in bag.dags:
            raise RuntimeError(f"there is no DAG {run_request.dag_id}: {bag.import_errors}")
        now = datetime.now(UTC)
        self._running = run_request.dag_id, now
        # Without a logical date of its own, `test` would clear every earlier run's tasks, and delete the last run.
        run = bag.dags[run_request.dag_id].test(logical_date=now, run_conf=run_request.conf)
        self._running = None
        get_listener_manager().hook.before_stopping(component=self)  # Lets OpenLineage finish sending its events.
        return Finished(run.run_id, succeeded=run.state == "success")

    def _forward_logs(self) -> None:
        logger = logging.getLogger("sitedex")
        logger.addHandler(self._forwarder)
        logger.setLevel(logging.INFO)

    def _listen(self) -> None:
        try:
            # Not through sys.stdin: a listener's forked process closes that, and would wait for this thread's lock.
            with open(sys.stdin.fileno(), "rb", closefd=False) as lines:
                for line in lines:
                    self._requests.put(msgspec.json.decode(line, type=RunRequest))
            if self._running:
                _fail_run(*self._running)
            close_spare_children()  # Waiting for them adds their CPU time to the command's.
        finally:
            for child in multiprocessing.active_children():  # Left by the listeners of an interrupted run.
                child.kill()
            os._exit(0)  # Airflow would take an exception in the main thread for a task's failure, and retry.


def _fail_run(dag_id: str, logical_date: datetime) -> None:
    from airflow.models.dagrun import DagRun
    from airflow.utils.session import create_session
    from airflow.utils.state import DagRunState, State, TaskInstanceState
    from sqlalchemy import select

    with create_session(scoped=False) as session:
        for run in session.scalars(select(DagRun).filter_by(dag_id=dag_id, logical_date=logical_date)):
            run.set_state(DagRunState.FAILED)
            for instance in run.get_task_instances(state=State.unfinished, session=session):
                instance.state = TaskInstanceState.FAILED


if __name__ == "__main__":
    _DagProcess(os.fdopen(int(sys.argv[1]), "wb", buffering=0)).serve()
