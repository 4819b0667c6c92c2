"""Tunes the garbage collector. Only for processes that sitedex starts, never for Airflow's workers."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Imports and word lists make millions of objects that live on, and each collection would walk them again."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Else the interpreter takes them all apart as it exits, for a quarter of a second.
