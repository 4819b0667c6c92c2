"""Finds the machine's own PostgreSQL programs."""

import os
import re
import sys
from collections.abc import Iterator
from glob import glob
from pathlib import Path

from sitedex.errors import UsageError
from sitedex.installation.packages import conda_prefix, install_hint
from sitedex.local.postgres.account import Account
from sitedex.store.database import OLDEST_POSTGRESQL

_PLACES = (
    "/usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "/usr/pgsql-*/bin",  # Red Hat, from PostgreSQL's own repository
    "/usr/libexec/postgresql*",  # Alpine
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)
_PROGRAMS = ("postgres", "initdb", "pg_ctl")


def find_binaries(account: Account, major: int | None = None) -> Path:
    """The folder of the newest PostgreSQL that the account can run, or of the version that a cluster was made by."""
    installed = {version: folder for folder in _folders() if (version := _major_version(folder, account))}
    if major is not None and major not in installed:
        raise UsageError(f"the private database was made by PostgreSQL {major}: {install_hint('postgresql', major)}")
    if not installed:
        raise UsageError(f"the private database needs PostgreSQL's programs: {install_hint('postgresql')}")
    if (version := major or max(installed)) < OLDEST_POSTGRESQL:
        raise UsageError(
            f"the private database needs PostgreSQL {OLDEST_POSTGRESQL} or later, and this machine has {version}: "
            "install a newer one from PostgreSQL's own repository or from conda-forge"
        )
    return installed[version]


def _folders() -> Iterator[Path]:
    """The folders to search. For one version, a later folder is preferred."""
    places = [place for pattern in _PLACES for place in sorted(glob(pattern))]  # noqa: PTH207
    places += [str(conda_prefix() / "bin"), str(Path(sys.prefix, "bin")), *reversed(os.get_exec_path())]
    for place in places:
        if all(os.access(Path(place, program), os.X_OK) for program in _PROGRAMS):
            yield Path(place, "postgres").resolve().parent


def _major_version(folder: Path, account: Account) -> int | None:
    try:
        answer = account.run([folder / "postgres", "--version"], capture_output=True).stdout
    except OSError:  # Such as root's own conda environment, which the unprivileged account cannot enter.
        return None
    return int(match[1]) if (match := re.search(rb"\(PostgreSQL\) (\d+)", answer)) else None
