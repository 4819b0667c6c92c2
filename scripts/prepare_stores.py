"""Downloads the servers for the tests of object storage: MinIO from conda-forge, and Microsoft's Azurite from npm."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from sitedex.installation.packages import CONDA_PROGRAMS

FOLDER = platformdirs.user_cache_path("sitedex")
AZURITE_VERSION = "3.35.0"
MINIO, NODE, AZURITE = FOLDER / "minio", FOLDER / "node", FOLDER / f"azurite-{AZURITE_VERSION}"
PATH = os.pathsep.join([os.environ.get("PATH", ""), str(NODE / "bin")])


def install(folder: Path, *command: str) -> None:
    """The command gets a folder as its last argument. That is renamed at the end, so it is never half filled."""
    if folder.exists():
        return
    print(f"Installing {folder.name} into {FOLDER} …", file=sys.stderr)
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        draft = Path(scratch, folder.name)
        subprocess.run([*command, draft], check=True, stdout=subprocess.DEVNULL, env=os.environ | {"PATH": PATH})
        draft.rename(folder)


def install_from_conda_forge(folder: Path, package: str) -> None:
    conda = next(filter(shutil.which, CONDA_PROGRAMS), CONDA_PROGRAMS[0])
    install(folder, conda, "create", "-qy", package, "--override-channels", "-c", "conda-forge", "-p")


def install_azurite() -> None:
    if not shutil.which("npm"):
        install_from_conda_forge(NODE, "nodejs")
    quietly = "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"
    install(AZURITE, "npm", "install", f"azurite@{AZURITE_VERSION}", *quietly, "--prefix")


if __name__ == "__main__":
    with ThreadPoolExecutor() as threads:
        jobs = threads.submit(install_from_conda_forge, MINIO, "minio-server"), threads.submit(install_azurite)
    for error in filter(None, (job.exception() for job in jobs)):
        print(f"The tests of object storage will fail: {error}", file=sys.stderr)
