"""Runs DAGs for the command line while `sitedex up` is running, by handing them to its scheduler."""

import logging
import time
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import requests

from sitedex.errors import UsageError
from sitedex.local.airflow.api import AirflowApi
from sitedex.local.airflow.dag_messages import Finished, RunRequest
from sitedex.local.airflow.home import AirflowStopped
from sitedex.store.state.lineage import Stage

_POLL_SECONDS = 1
_TIMEOUT_SECONDS = 90  # Time for Airflow to start, or to find a new site. It looks twice a minute.

log = logging.getLogger(__name__)


class DagTrigger:
    def __init__(self, address: str) -> None:
        self._api = AirflowApi(address)
        self.log_place = address

    def run(self, run_request: RunRequest) -> Finished:
        """Waits for the DAG run. Ctrl-C fails it, which stops its tasks."""
        dag = f"dags/{run_request.dag_id}"
        try:
            self._wait_for(run_request.dag_id)
            self._check_pools(dag)
            body = {"logical_date": None, "conf": run_request.conf}
            run_id = self._api.call("POST", f"{dag}/dagRuns", body)["dag_run_id"]
            self.log_place = f"{self._api.address}/{dag}/runs/{quote(run_id)}"
            return Finished(run_id, self._succeeds(f"{dag}/dagRuns/{quote(run_id)}"))
        except requests.RequestException as error:
            raise AirflowStopped(
                f"`sitedex up` at {self._api.address} has stopped answering; the same command goes on from here"
            ) from error

    def _wait_for(self, dag_id: str) -> None:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not (dag := self._dag(dag_id)):
            if time.monotonic() > deadline:
                raise UsageError(f"Airflow has no DAG {dag_id}: see its import errors, at {self._api.address}")
            time.sleep(_POLL_SECONDS)
        if dag["is_paused"]:
            raise UsageError(f"the DAG {dag_id} is paused: switch it on at {self._api.address}, or use --direct")

    def _check_pools(self, dag: str) -> None:
        """The scheduler would wait for a missing pool without end."""
        for pool in {task["pool"] for task in self._api.call("GET", f"{dag}/tasks")["tasks"]}:
            found = self._api.call("GET", f"pools?pool_name_pattern={quote(pool)}")["pools"]
            if pool not in (each["name"] for each in found):
                raise UsageError(f"Airflow has no pool {pool!r}: mend the setting, or make it at {self._api.address}")

    def _dag(self, dag_id: str) -> Any:
        with suppress(requests.RequestException):
            dag = self._api.call("GET", f"dags/{dag_id}")
            return None if dag["is_stale"] else dag
        return None

    def _succeeds(self, run: str) -> bool:
        try:
            while (state := self._api.call("GET", run)["state"]) not in ("success", "failed"):
                time.sleep(_POLL_SECONDS)
        except KeyboardInterrupt:
            self._api.call("PATCH", run, {"state": "failed"})
            raise
        if state == "failed":
            self._relay_errors(run)
        return bool(state == "success")

    def _relay_errors(self, run: str) -> None:
        """AirflowFailException means a wrong setting. In `report` it means a failed crawl, which is shown later."""
        for task in self._api.call("GET", f"{run}/taskInstances?state=failed")["task_instances"]:
            path = f"{run}/taskInstances/{task['task_id']}/logs/{task['try_number']}?map_index={task['map_index']}"
            lines = self._api.call("GET", path)["content"]
            for error in (line["error_detail"][0] for line in lines if line.get("error_detail")):
                if error["exc_type"] != "AirflowFailException":
                    log.error("%s failed: %s", task["task_id"], error["exc_value"].partition("\n")[0])
                elif task["task_id"] != Stage.REPORT:
                    raise UsageError(error["exc_value"])
