"""Gives the private cluster pgvector from conda-forge, without a restart and without touching the system's folders."""

import logging
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import platformdirs
from sqlalchemy import Connection, Engine

from sitedex.errors import UsageError
from sitedex.installation.packages import CONDA_PROGRAMS, pgvector_hint
from sitedex.installation.pgvector import pgvector_version
from sitedex.store.database import connect, disposing
from sitedex.store.queries import Queries

SQL = Queries(__file__)
_RELOAD_SECONDS = 30

log = logging.getLogger(__name__)


def provide(url: str, data: Path) -> None:
    """Makes `create extension vector` possible on the running server whose data folder this is."""
    with disposing(connect(url)) as engine:
        if _is_available(engine):
            return
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            for name, value in _add_files(connection, data).items():
                statement = SQL.alter_system(connection, name=name, value=value).scalar_one()
                connection.exec_driver_sql(statement.replace("%", "%%"), {})
            SQL.reload(connection)
        deadline = time.monotonic() + _RELOAD_SECONDS
        while not _is_available(engine) and time.monotonic() < deadline:
            time.sleep(0.01)


def _downloaded(major: int) -> Path:
    """A conda prefix with pgvector for this version of PostgreSQL. All of the user's clusters share it."""
    folder = platformdirs.user_cache_path("sitedex") / f"pgvector-{major}"
    if folder.exists():
        return folder
    conda = next(filter(shutil.which, CONDA_PROGRAMS), None)
    if conda is None:
        raise _missing(major, "install micromamba, so that sitedex can get it from conda-forge")
    log.info("Getting pgvector for PostgreSQL %d from conda-forge, with %s.", major, conda)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        prefix = Path(scratch, "prefix")
        # Each build names the libpq of the PostgreSQL that it was made for. The library itself needs only libc.
        packages = ["--override-channels", "-c", "conda-forge", "--no-deps", "pgvector>=0.5", f"libpq={major}"]
        done = subprocess.run([conda, "create", "-qy", "-p", prefix, *packages], capture_output=True, text=True)
        if done.returncode:
            complaint = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
            raise _missing(major, f"try again when {conda} can get it from conda-forge ({complaint.strip()})")
        if not folder.exists():  # Another process may have been quicker.
            prefix.rename(folder)
    return folder


def _is_available(engine: Engine) -> bool:
    with engine.connect() as connection:
        return pgvector_version(connection) is not None


def _add_files(connection: Connection, data: Path) -> dict[str, str]:
    """Copies them into the data folder, and returns the settings that lead the server to them."""
    major = int((data / "PG_VERSION").read_text())
    # The server works in its data folder, and may have no right to enter the folders above it.
    place = "/proc/self/cwd/pgvector" if sys.platform == "linux" else str(data / "pgvector")
    if major >= 18:
        share, library = "share", "lib"
        settings = {"dynamic_library_path": f"$libdir:{place}/lib", "extension_control_path": f"$system:{place}/share"}
    elif SQL.has_destdir(connection).scalar():
        # Debian's and Ubuntu's builds put this setting before the paths of their own folders.
        folders = {row.name: row.path for row in SQL.folders(connection)}
        share, library = folders["SHAREDIR"], folders["PKGLIBDIR"]
        settings = {"extension_destdir": place}
    else:
        raise UsageError(f"the private database lacks pgvector: {pgvector_hint(major)}")
    source, owner = _downloaded(major), data.stat()
    for origin, target in ((source / "share/extension", f"{share}/extension"), (source / "lib", library)):
        (data / "pgvector" / target).mkdir(parents=True, exist_ok=True)
        for file in origin.glob("vector*"):
            shutil.copy(file, data / "pgvector" / target)
    for path in (data / "pgvector", *(data / "pgvector").rglob("*")):
        shutil.chown(path, owner.st_uid, owner.st_gid)
    return settings


def _missing(major: int, remedy: str) -> UsageError:
    return UsageError(f"the private database lacks pgvector: {remedy}, or {pgvector_hint(major)}")
