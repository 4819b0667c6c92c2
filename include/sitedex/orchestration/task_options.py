"""Retries, time-outs, placement and callbacks, which all of sitedex's tasks take from the settings."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from airflow.sdk import Context

from sitedex.config import Defaults
from sitedex.orchestration.preflight import imported_callback

Callback = Callable[[Context], None]

BOOKKEEPING_TIMEOUT = timedelta(hours=1)
_FIRST_RETRY_DELAY = timedelta(seconds=10)
_LONGEST_RETRY_DELAY = timedelta(minutes=10)


def task_options(
    settings: Defaults, timeout: timedelta | None = BOOKKEEPING_TIMEOUT, on_failure: Sequence[Callback] = ()
) -> dict[str, Any]:
    """An option that is not set comes from the DAG's `default_args`."""
    callbacks = [*(partial(_call_by_path, path) for path in settings.on_failure), *on_failure]
    optional = {"pool": settings.pool, "queue": settings.queue, "on_failure_callback": callbacks}
    return {
        "retries": settings.task_retries,
        "retry_delay": _FIRST_RETRY_DELAY,
        "retry_exponential_backoff": 2,
        "max_retry_delay": _LONGEST_RETRY_DELAY,
        "execution_timeout": timeout,
        **{name: value for name, value in optional.items() if value},
    }


def _call_by_path(path: str, context: Context) -> None:
    """Imports the callback only when it is called, so that a broken one cannot stop the DAG file from parsing."""
    imported_callback(path)(context)
