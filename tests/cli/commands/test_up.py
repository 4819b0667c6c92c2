"""How `sitedex up` refuses and ends. tests/browser has it at work."""

import signal
import socket
from contextlib import suppress
from functools import partial

import psutil
import pytest

from tests.support.command import Command, assert_refused, ended, is_running, wait_until, write_sites
from tests.support.pages import free_port


@pytest.fixture
def sitedex(tmp_path):
    return Command(tmp_path)


def supervisor_and_children(process):
    """None until the supervisor has started something."""
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "sitedex.local.airflow.supervisor" in child.cmdline() and (children := child.children()):
                return child, *children
    return None


def test_a_mistake_in_the_sites_file_is_told_at_once(sitedex):
    write_sites(sitedex.folder, {"name": "mill", "start_url": "https://example.org/"})

    assert_refused(sitedex("up"), "did you mean 'start_urls'?")


def test_a_taken_port_is_told_and_so_is_how_to_make_a_sites_file(sitedex):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = sitedex("up", "--port", str(taken.getsockname()[1]))

    assert result.returncode == 2
    assert "Save these lines as sites.yaml" in result.stderr
    assert result.stderr.endswith("(address already in use): choose another with --port\n")


@pytest.mark.heavy
def test_no_process_outlives_it_however_it_ends(sitedex):
    for victim, ending, status, told in [
        ("command", signal.SIGTERM, 0, "Airflow has stopped"),
        ("command", signal.SIGKILL, -signal.SIGKILL, ""),
        ("supervisor", signal.SIGKILL, 1, "error: Airflow was killed"),
        ("child", signal.SIGKILL, 1, "set-up.log"),
    ]:
        with sitedex.started("up", "--port", str(free_port())) as process:
            supervisor, child, *_ = wait_until(partial(supervisor_and_children, process))

            {"command": process, "supervisor": supervisor, "child": child}[victim].send_signal(ending)
            result = ended(process)  # The supervisor shares its standard error, so this waits for both.

        assert (result.returncode, told in result.stderr) == (status, True), result.stderr
        assert not is_running(child)
