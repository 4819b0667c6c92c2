import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import system_packages

ROOT = Path(__file__).parents[2]


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.mark.parametrize("url", ["", "http://a.test/?b=$c&d=\"e\" 'f' `touch ran` $(shell touch ran) #g;\\", "--help"])
def test_make_run_hands_the_url_on_as_typed(url, tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    write_program(tmp_path / ".venv/bin/python", '#!/bin/sh\nexec "$REAL_PYTHON" "$@"\n')
    write_program(tmp_path / "scripts/system_packages.py", "")
    write_program(tmp_path / "demo/tour.py", "import json, sys; print(json.dumps(sys.argv[1:]))")
    output = subprocess.check_output(
        ["make", "--assume-old=.venv/installed", "run", f"URL={url}"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "REAL_PYTHON": sys.executable},
    )
    assert json.loads(output) == (["--", url] if url else [])
    assert not (tmp_path / "ran").exists()


class TestMissingLibmagic:
    @pytest.fixture(autouse=True)
    def machine(self, tmp_path, monkeypatch):
        """An ordinary user's, with no package manager, where `import magic` fails until the file `installed` exists."""
        (tmp_path / "magic.py").write_text("open('installed')")
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        monkeypatch.setattr(sys, "prefix", str(tmp_path))

    def test_it_is_announced_and_then_installed_once(self, tmp_path, capfd):
        write_program(tmp_path / "sudo", '#!/bin/sh\n[ "$1" = -n ] || exec "$@"\n')
        write_program(tmp_path / "apt-get", '#!/bin/sh\necho "ran $*"\n: > installed\n')
        assert system_packages.provide("libmagic") is None
        assert system_packages.provide("libmagic") is None
        assert capfd.readouterr().err.splitlines() == [
            "libmagic is missing. Installing it with: sudo apt-get update && sudo apt-get install -y libmagic1",
            "ran update",
            "ran install -y libmagic1",
        ]

    def test_conda_forge_is_next_when_the_systems_manager_fails(self, tmp_path):
        write_program(tmp_path / "sudo", '#!/bin/sh\n[ "$1" = -n ] || exec "$@"\n')
        write_program(tmp_path / "apt-get", "#!/bin/sh\nexit 100\n")
        write_program(tmp_path / "micromamba", '#!/bin/sh\necho "$*" > installed\n')
        assert system_packages.provide("libmagic") is None
        assert (tmp_path / "installed").read_text().endswith("-c conda-forge libmagic\n")

    def test_without_the_right_to_install_the_command_is_named(self, tmp_path):
        write_program(tmp_path / "apt-get", "#!/bin/sh\n: > installed\n")
        assert system_packages.provide("libmagic").endswith("sudo apt-get install -y libmagic1`")
        assert not (tmp_path / "installed").exists()
