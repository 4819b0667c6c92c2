"""Finds the module that a setting names by its import path, without importing it."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from sitedex.inputs.imports import own_sources

_AIRFLOW_FOLDERS = ("include", "plugins", "dags")


@dataclass(frozen=True)
class UserFunction:
    path: str  # Such as rules.add_version, or rules:add_version.
    folder: Path  # The folder of the sites file.

    @property
    def module(self) -> str:
        return self.path.replace(":", ".").rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.path.replace(":", ".").rpartition(".")[2]

    def search_path(self) -> list[str]:
        """Python's own, then the folders of the Airflow project that holds the sites file, then AIRFLOW_HOME's."""
        roots = [self.folder.parent if self.folder.name in _AIRFLOW_FOLDERS else self.folder]
        if home := os.environ.get("AIRFLOW_HOME"):
            roots.append(Path(home).expanduser().absolute())
        return [*sys.path, *(str(root / name) for root in roots for name in (*_AIRFLOW_FOLDERS, ""))]

    def sources(self) -> dict[str, bytes]:
        """The files of its module and of the user's modules that it imports, by name. Missing ones are left out."""
        return own_sources(self.module, self.search_path())
