"""Follows docs/tutorial.md, with free ports. The tests' own environment stands in for step 1, which installs."""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.command import PATIENCE_SECONDS, PROGRAM, wait_for, wait_until
from tests.support.pages import free_port
from tests.support.postgres import clients_folder, execute

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]
FILES = {"yaml": "sites.yaml", "python": "app.py"}
BLOCK_AND_OUTPUT = re.compile(r"```(sh|yaml|python)\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)


@contextmanager
def started(commands, folder):
    """A block in a shell of its own. What it leaves running is ended afterwards."""
    path = f"{PROGRAM.parent}:{clients_folder()}:{os.environ['PATH']}"
    with subprocess.Popen(
        ["bash", "-ec", commands],
        cwd=folder,
        env=os.environ | {"SOURCE": str(ROOT), "PATH": path, "NO_COLOR": "1"},
        stdout=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as shell:
        try:
            yield shell
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)


def output_of(commands, folder):
    with started(commands, folder) as shell:
        output, _ = shell.communicate(timeout=PATIENCE_SECONDS)
    assert shell.returncode == 0, commands
    return output


def assert_shows(output, excerpt):
    """In the excerpt, … stands for a number that varies."""
    assert re.search(re.escape(excerpt.rstrip()).replace("…", r"[\d.]+"), output), f"{excerpt}is not in:\n{output}"


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def wait_for_a_scheduled_crawl(database_url):
    crawl = """
        select status from sitedex.crawls join sitedex.lineage using (crawl_id)
        where dag_id = 'sitedex_site_mill' and run_id like 'scheduled%' and status <> 'running' limit 1
    """
    assert wait_for(lambda: execute(database_url, crawl)) == [("succeeded",)]


def test_the_tutorial_gives_what_it_shows(tmp_path):
    site_port, airflow_port = free_port(), free_port()
    page = (ROOT / "docs/tutorial.md").read_text("utf-8").partition("\n## 2. ")[2]
    page = re.sub(r"\b(8000|8080)\b", lambda port: str(site_port if port[0] == "8000" else airflow_port), page)
    steps = BLOCK_AND_OUTPUT.findall(page)
    assert len(steps) + sum(bool(excerpt) for *_, excerpt in steps) == page.count("```") // 2
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/activate").touch()

    with ExitStack() as site, ExitStack() as airflow:
        for language, block, excerpt in steps:
            if language in FILES:
                (tmp_path / FILES[language]).write_text(block)
            elif block.endswith("&\n"):
                site.enter_context(started(block, tmp_path))
                wait_until(lambda: is_listening(site_port))
            elif block == "sitedex up\n":
                up = airflow.enter_context(started(f"exec {block.strip()} --port {airflow_port}", tmp_path))
                assert_shows(up.stdout.readline(), excerpt)
                wait_for_a_scheduled_crawl(output_of("sitedex db url", tmp_path).strip())
                airflow.close()
            else:
                assert_shows(output_of(block, tmp_path), excerpt)
