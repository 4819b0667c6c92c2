"""What Airflow knows of a DAG and its runs. The index cannot tell a run that was stopped from one that waits."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

ACTIVE_STATES = "queued", "running"


@dataclass(frozen=True)
class Refusal:
    """What a task found wrong with the settings or the set-up."""

    cause: str
    at: datetime


@dataclass(frozen=True)
class DagInfo:
    dag_id: str
    is_paused: bool = False
    has_import_error: bool = False
    wrong_setting: str | None = None  # In its site's entry.
    missing_pool: str | None = None  # Its tasks wait for this pool, which does not exist.
    refusal: Refusal | None = None  # Of its latest run.

    @property
    def is_halted(self) -> bool:
        return self.is_paused or bool(self.missing_pool)

    @property
    def mistake(self) -> str | None:
        if self.has_import_error:
            return "its DAG cannot be read; the import errors in Airflow's list of DAGs tell why"
        if self.missing_pool and not self.wrong_setting:
            return (
                f"Airflow has no pool {self.missing_pool!r}, so no task starts. "
                "Make it under Admin → Pools, or mend the setting pool and clear the run"
            )
        return self.wrong_setting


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
