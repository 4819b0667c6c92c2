"""The account that runs PostgreSQL's programs, which refuse to run as root."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from sitedex.errors import UsageError

_UNPRIVILEGED = ("postgres", "nobody")
_OPEN_FILES = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, data: Path) -> Self:
        """The caller. For root: the owner of an existing cluster, else an unprivileged system account."""
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if not _OPEN_FILES.is_dir():
            raise UsageError("on this system the private database cannot run for root: use an ordinary account")
        if data.exists() and (status := data.stat()).st_uid != 0:
            return cls(status.st_uid, status.st_gid)
        for name in _UNPRIVILEGED:
            try:
                entry = pwd.getpwnam(name)
            except KeyError:
                continue
            return cls(entry.pw_uid, entry.pw_gid)
        raise UsageError("PostgreSQL does not run as root and needs an account: run `useradd --system postgres`")

    @property
    def is_caller(self) -> bool:
        return self.uid == os.geteuid()

    def path_to(self, folder: Path, descriptor: int) -> Path:
        """The folder's path for a child that inherits its descriptor. It works even if only root may enter a parent."""
        return folder if self.is_caller else _OPEN_FILES / str(descriptor)

    def run(self, command: Sequence[str | Path], **options: Any) -> subprocess.CompletedProcess[bytes]:
        """Runs in a session of its own, so that the caller's Ctrl-C does not reach it."""
        if not self.is_caller:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return subprocess.run(command, cwd="/", start_new_session=True, check=False, **options)
