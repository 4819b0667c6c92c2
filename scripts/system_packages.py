"""Installs the named programs where they are missing, saying so first, or else prints the command to run."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import get_args

from sitedex.errors import UsageError
from sitedex.extract.ocr import tesseract
from sitedex.fetch.sources.browser.installation import find_chromium
from sitedex.inputs import environment
from sitedex.installation.packages import Manager, Package, conda_prefix, install_hint, managers
from sitedex.local.postgres.account import Account
from sitedex.local.postgres.binaries import find_binaries


def complaint(package: Package) -> str | None:
    """What is missing and how to get it, or None."""
    if package == "chromium":
        return None if find_chromium() else "Chromium is missing, so the browser tests cannot run."
    if package == "libmagic":
        # In a new process, which sees a library that was installed a moment ago.
        loads = subprocess.call([sys.executable, "-c", "import magic"], stderr=subprocess.DEVNULL) == 0
        return None if loads else f"sitedex needs libmagic: {install_hint(package)}"
    try:
        if package == "tesseract":
            tesseract.check_installation(["eng"])
        else:
            find_binaries(Account.for_cluster(environment.home()))
    except UsageError as error:
        return str(error)
    return None


def usable_managers() -> list[Manager]:
    """Those that need no password come first. One that does is used only where somebody can type it."""
    has_sudo = shutil.which("sudo") is not None
    if os.geteuid() == 0 or (has_sudo and subprocess.call(["sudo", "-n", "true"], stderr=subprocess.DEVNULL) == 0):
        return managers()
    may_ask = has_sudo and sys.stdin.isatty()
    return sorted((m for m in managers() if may_ask or not m.needs_root), key=lambda manager: manager.needs_root)


def load_conda_libmagic_at_start() -> None:
    """python-magic asks for the library by name, which finds one outside the system's folders once it is loaded."""
    if (library := conda_prefix() / "lib" / "libmagic.so.1").exists():
        line = f"import ctypes, os; os.path.exists({str(library)!a}) and ctypes.CDLL({str(library)!a})\n"
        Path(sysconfig.get_path("purelib"), "sitedex_libmagic.pth").write_text(line)


def provide(package: Package) -> str | None:
    """The complaint that is left when every manager has had its try."""
    if not (missing := complaint(package)):
        return None
    for manager in usable_managers():
        # Only tests need Chromium, so it is worth no password; and only the system's own manager has it.
        if package == "chromium" and not (manager.needs_root and os.geteuid() == 0):
            continue
        command = manager.command(package)
        print(f"{package} is missing. Installing it with: {command}", file=sys.stderr)
        subprocess.call(command, shell=True, stdout=sys.stderr, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
        load_conda_libmagic_at_start()
        if not (missing := complaint(package)):
            break
    return missing


if __name__ == "__main__":
    complaints = {package: provide(package) for package in get_args(Package) if package in sys.argv[1:]}
    if note := complaints.pop("chromium", None):
        print(note, file=sys.stderr)
    sys.exit("\n".join(filter(None, complaints.values())) or None)
