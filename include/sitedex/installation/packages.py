"""How to install what pip cannot: PostgreSQL, libmagic, Tesseract and Chromium."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Package = Literal["postgresql", "libmagic", "chromium", "tesseract"]

# For each manager, the package of Tesseract with English, and that of another language. conda-forge's has them all.
_TESSERACT = {
    "apt-get": ("tesseract-ocr", "tesseract-ocr-{}"),
    "dnf": ("tesseract tesseract-osd", "tesseract-langpack-{}"),
    "apk": ("tesseract-ocr tesseract-ocr-data-eng tesseract-ocr-data-osd", "tesseract-ocr-data-{}"),
    "brew": ("tesseract", "tesseract-lang"),
}
_CONDA_TESSERACT = ("tesseract", "tesseract")
CONDA_PROGRAMS = ("micromamba", "mamba", "conda")


@dataclass(frozen=True)
class Manager:
    program: str
    install: str
    postgresql: str
    postgresql_version: str
    libmagic: str
    needs_root: bool = True

    def command(self, package: Package, major: int | None = None) -> str:
        """A line for the shell."""
        if package == "libmagic":
            names = self.libmagic
        elif package == "chromium":
            names = package
        elif package == "tesseract":
            names = _TESSERACT.get(self.program, _CONDA_TESSERACT)[0]
        else:
            names = self.postgresql_version.format(major) if major else self.postgresql
        return self._line(names)

    def tesseract_languages_command(self, languages: Iterable[str]) -> str:
        name = _TESSERACT.get(self.program, _CONDA_TESSERACT)[1]
        spellings = (language.replace("_", "-") if self.program == "apt-get" else language for language in languages)
        return self._line(" ".join(dict.fromkeys(map(name.format, spellings))))

    def _line(self, names: str) -> str:
        line = f"{self.install} {names}"
        if self.needs_root and os.geteuid() != 0:
            return " && ".join(f"sudo {step}" for step in line.split(" && "))
        return line


def conda_prefix() -> Path:
    """For root, a folder that PostgreSQL's unprivileged account can also read."""
    return Path("/opt/sitedex") if os.geteuid() == 0 else Path(sys.prefix, "conda")


def managers() -> list[Manager]:
    """The package managers on this machine, the system's own first."""
    prefix = conda_prefix()
    action = "install" if (prefix / "conda-meta").is_dir() else "create"
    conda = f"{action} -qy -p {shlex.quote(str(prefix))} --override-channels -c conda-forge"
    known = [
        Manager("apt-get", "apt-get update && apt-get install -y", "postgresql", "postgresql-{}", "libmagic1"),
        Manager(
            "dnf",
            "dnf install -y",
            "postgresql-server postgresql-contrib",
            "postgresql{0}-server postgresql{0}-contrib",
            "file-libs",
        ),
        Manager("apk", "apk add", "postgresql postgresql-contrib", "postgresql{0} postgresql{0}-contrib", "libmagic"),
        Manager("brew", "brew install", "postgresql@17", "postgresql@{}", "libmagic", needs_root=False),
        *(
            Manager(program, f"{program} {conda}", "postgresql", "postgresql={}", "libmagic", needs_root=False)
            for program in CONDA_PROGRAMS
        ),
    ]
    return [manager for manager in known if shutil.which(manager.program)]


def install_hint(package: Package, major: int | None = None) -> str:
    """The end of a sentence that tells the user what to do."""
    # Only a Linux system's own manager has Chromium.
    if available := [manager for manager in managers() if package != "chromium" or manager.needs_root]:
        return f"run `{available[0].command(package, major)}`"
    return f"install {package} with your system's package manager"


def tesseract_languages_hint(languages: Iterable[str]) -> str:
    if available := managers():
        return f"run `{available[0].tesseract_languages_command(languages)}`"
    return "put their .traineddata files in the folder that TESSDATA_PREFIX names"


def pgvector_hint(major: int) -> str:
    """pgvector must come from the same source as the server, which may be on another machine."""
    return (
        f"install it beside the server: postgresql-{major}-pgvector or pgvector_{major} from PostgreSQL's own apt or "
        "yum repository, or pgvector from Homebrew or conda-forge"
    )
