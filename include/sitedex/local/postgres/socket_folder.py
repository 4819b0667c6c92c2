"""The address at which clients reach a server's Unix socket."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from sitedex.errors import UsageError

PORT = 5432
SOCKET = f".s.PGSQL.{PORT}"
_LONGEST_SOCKET_PATH = 103  # On macOS; Linux allows 107 bytes.


def reachable(folder: Path) -> Path:
    """The folder, or a short symlink to it if libpq cannot use its path. The symlink grants no extra access."""
    if len(bytes(folder / SOCKET)) <= _LONGEST_SOCKET_PATH and "," not in str(folder):  # A comma separates hosts.
        return folder
    link = _link(folder)
    with suppress(FileExistsError):
        link.symlink_to(folder)
    if link.lstat().st_uid != os.geteuid() or link.resolve() != folder.resolve():
        raise UsageError(f"{link} is in the way of the private database: remove it, or use a shorter SITEDEX_HOME")
    return link


def remove_link(folder: Path) -> None:
    _link(folder).unlink(missing_ok=True)


def _link(folder: Path) -> Path:
    # Not TMPDIR, which can be long itself and differs between processes.
    return Path("/tmp", f"sitedex-{os.geteuid()}-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}")
