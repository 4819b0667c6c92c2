"""Runs the `sitedex` command, as a user would."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest
import yaml
from typer.testing import CliRunner

from sitedex.cli.main import main
from tests.support.index import IMPATIENT

PROGRAM = Path(sys.executable).with_name("sitedex")
PATIENCE_SECONDS = 180


class Command:
    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = environment

    def __call__(self, *arguments, **environment):
        with self.started(*arguments, **environment) as process:
            return ended(process)

    def in_process(self, *arguments, **environment):
        """Saves the half second that a new process takes to load. Not for a command that crawls, which sets up logs."""
        with chdir(self.folder), CliRunner().isolation(env=self.environment | environment) as (stdout, stderr, _):
            with patch("sys.argv", ["sitedex", *map(str, arguments)]), pytest.raises(SystemExit) as end:
                main()
            sys.stdout.flush()
            printed = stdout.getvalue().decode(), stderr.getvalue().decode()
        return subprocess.CompletedProcess(arguments, end.value.code, *printed)

    @contextmanager
    def started(self, *arguments, **environment):
        """In a process group of its own, like a shell's foreground job."""
        inherited = {name: value for name, value in os.environ.items() if not name.endswith("_COLOR")}
        with subprocess.Popen(
            [PROGRAM, *arguments],
            cwd=self.folder,
            env=inherited | self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits "ignore".
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def ended(process):
    stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch("error: .+\n", result.stderr), result.stderr
    assert cause in result.stderr
    assert "hunter2" not in result.stderr  # The password of every test.


def write_sites(folder, *sites, **defaults):
    path = folder / "sites.yaml"
    path.write_text(yaml.safe_dump({"defaults": IMPATIENT | defaults, "sites": list(sites)}))
    return path


def wait_until(condition, pause=0.02, patience=PATIENCE_SECONDS):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_for(condition):
    """For what Airflow's services do. That takes minutes on a busy machine, and asking too often slows it."""
    return wait_until(condition, pause=1, patience=900)
