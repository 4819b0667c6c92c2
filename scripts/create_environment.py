"""Creates a virtual environment with uv in it. Runs on the machine's own Python, however old, to say what it lacks."""

import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

SUPPORTED = ("python3.11", "python3.12", "python3.13", "python3.14")


def main(folder: Path) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        if newer := next(filter(shutil.which, SUPPORTED), None):
            os.execvp(newer, [newer, *sys.argv])
        sys.exit("sitedex needs Python 3.11 or later: install it, and name it with `make PYTHON=/path/to/python3`")
    if not find_spec("ensurepip"):  # Debian and Ubuntu pack it apart.
        sudo = "sudo " if os.geteuid() else ""
        sys.exit(
            f"this Python cannot create environments: run `{sudo}apt-get install python3.{sys.version_info[1]}-venv`"
        )
    print(f"Creating the environment in {folder} …", file=sys.stderr)
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [str(folder / "bin" / "python"), "-m", "pip", "--disable-pip-version-check"]
    sys.exit(subprocess.call([*pip, "install", "--quiet", "uv>=0.9"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
