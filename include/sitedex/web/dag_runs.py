"""What Airflow knows of a DAG run. The index cannot tell a run that was stopped from one that waits for a slot."""

from collections.abc import Callable
from dataclasses import dataclass

ACTIVE_STATES = "queued", "running"


@dataclass(frozen=True)
class DagRunInfo:
    dag_id: str
    run_id: str
    state: str
    has_active_successor: bool = False  # A later run of the same DAG, such as the one that `next_run` has triggered.
    failed_task: str | None = None
    cause: str | None = None  # What that task found wrong with the form or the settings.

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE_STATES

    @property
    def carries_on(self) -> bool:
        return self.is_active or (self.state == "success" and self.has_active_successor)


FindDagRun = Callable[[str, str], DagRunInfo | None]
