"""Tunes the garbage collector. Only for processes that sitedex starts, never for Airflow's workers."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Imports and word lists make millions of long-lived objects, which each collection would visit again."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Saves a quarter of a second of freeing objects at exit.
