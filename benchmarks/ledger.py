"""Keeps a long benchmark's results in a file, so that it can be stopped and go on later."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from benchmarks.meter import Cost, OnProgress


class Ledger:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {}

    def __getitem__(self, step: str) -> Any:
        return self._entries[step]

    def __contains__(self, step: str) -> bool:
        return step in self._entries

    def once(self, step: str, work: Callable[[], object]) -> Any:
        """A step that was stopped starts again."""
        if step not in self:
            self._save(step, work())
        return self[step]

    def cost(self, step: str, command: Callable[[OnProgress], Cost]) -> Cost:
        """For a command that goes on where it was stopped. The costs of all its tries are added up."""
        unfinished = f"{step}, so far"
        spent = Cost(**self._entries.get(unfinished, {}))

        def note(cost: Cost) -> None:
            self._save(unfinished, asdict(spent + cost))

        return Cost(**self.once(step, lambda: asdict(spent + command(note))))

    def _save(self, step: str, result: object) -> None:
        self._entries[step] = result
        draft = self._path.with_suffix(".part")
        draft.write_text(json.dumps(self._entries, indent=1))
        draft.replace(self._path)
