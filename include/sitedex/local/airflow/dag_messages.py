"""The messages between the command line and its DAG process."""

from msgspec import Struct


class RunRequest(Struct):
    dag_id: str
    request_id: str


class Logged(Struct, tag=True):
    level: int
    text: str
    is_usage_error: bool


class Finished(Struct, tag=True):
    dag_run_id: str
    succeeded: bool
