"""The messages between the command line and its DAG process."""

from typing import Any

from msgspec import Struct


class RunRequest(Struct):
    dag_id: str
    conf: dict[str, Any]


class Logged(Struct, tag=True):
    level: int
    text: str
    is_usage_error: bool


class Finished(Struct, tag=True):
    dag_run_id: str
    succeeded: bool
