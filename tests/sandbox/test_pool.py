import importlib
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path

import pytest

from sitedex.errors import UsageError
from sitedex.extract.language import language_of
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import call_in_parent
from sitedex.sandbox.nesting import call_in_own_child
from sitedex.sandbox.pool import ParserPool, reusing_children
from tests.support import misbehaving_parsers as parsers
from tests.support.command import wait_until

MEMORY = 300_000_000


@pytest.fixture(autouse=True)
def children_find_the_tests(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def _reused_parsers(spare_parsers):
    """Here, each pool has children of its own."""
    spare_parsers.close()


@pytest.fixture
def pool():
    with ParserPool(2, 60, MEMORY) as pool:
        yield pool


def rejection(pool, function, *arguments):
    with pytest.raises(Rejected) as raised:
        pool.call(function, *arguments)
    return raised.value.reason, raised.value.detail


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_calls_in_turn_share_one_child(pool):
    children = {pool.call(os.getpid) for _ in range(5)}
    assert len(children) == 1
    assert os.getpid() not in children


def test_a_later_pool_with_the_same_limits_reuses_children_until_the_block_ends():
    def child_of_a_pool(memory):
        with ParserPool(1, 60, memory) as pool:
            return pool.call(os.getpid)

    with reusing_children():
        first, second, other = map(child_of_a_pool, [MEMORY, MEMORY, MEMORY + 1])
        assert first == second != other
        assert (has_ended(first), has_ended(other)) == (True, False)
    assert has_ended(other)


def test_modules_are_imported_once_for_all_children_and_their_replacements(tmp_path, monkeypatch):
    log = tmp_path / "imports"
    (tmp_path / "slow_parser.py").write_text(f"open({str(log)!r}, 'a').write('imported')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    (meeting := tmp_path / "meeting").mkdir()
    with ParserPool(2, 60, MEMORY, modules=("no_such_parser", "slow_parser")) as pool, ThreadPoolExecutor(2) as threads:
        assert len(set(threads.map(lambda _: pool.call(parsers.meet, meeting, 2), range(2)))) == 2
        for _ in range(3):
            pool.call(exec, "import slow_parser", {})
            assert rejection(pool, parsers.crash)[0] == Reason.PARSER_CRASH
    assert log.read_text() == "imported"


def test_pools_with_different_modules_share_one_fork_server():
    def server_and_modules(*modules):
        with ParserPool(1, 60, MEMORY, modules=modules) as pool:
            loaded = pool.call(eval, "{'wave', 'colorsys'} & __import__('sys').modules.keys()", {})
            return pool.call(os.getppid), loaded

    with reusing_children():
        server, loaded = server_and_modules("wave")
        assert loaded == {"wave"}
        assert server_and_modules("colorsys") == (server, {"wave", "colorsys"})


def test_a_killed_fork_server_costs_no_document_and_leaves_no_child(pool):
    server, child = pool.call(os.getppid), pool.call(os.getpid)
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: has_ended(server))
    assert pool.call(os.getppid) != server
    wait_until(lambda: has_ended(child))


def test_a_child_and_its_own_child_can_have_the_task_make_a_call(pool):
    assert pool.call(call_in_parent, os.getpid) == os.getpid()
    assert pool.call(call_in_own_child, call_in_parent, os.getpid) == os.getpid()
    assert rejection(pool, call_in_parent, parsers.reject) == (Reason.ENCRYPTED, "needs a password")
    with pytest.raises(UsageError, match="no_such_model"):
        pool.call(call_in_parent, importlib.import_module, "no_such_model")


def test_no_child_loads_the_language_model(pool):
    assert pool.call(language_of, "Der Leuchtturm steht seit hundert Jahren auf der Insel.", None) == "de"
    assert not pool.call(eval, "'py3langid' in __import__('sys').modules")


def test_calls_at_once_use_up_to_size_children(pool, tmp_path):
    with ThreadPoolExecutor(6) as threads:
        children = set(threads.map(lambda _: pool.call(parsers.meet, tmp_path, 2), range(12)))
    assert len(children) == 2
    assert pool.call(os.getpid) in children, "a child outlives the thread that started it"


def test_large_values_and_stray_prints_pass_unharmed(pool, capfd):
    value = os.urandom(5_000_000)
    assert pool.call(parsers.chatter, value) == value
    assert capfd.readouterr() == ("", "")


def test_errors_cost_no_child(pool):
    child = pool.call(os.getpid)
    assert rejection(pool, parsers.reject) == (Reason.ENCRYPTED, "needs a password")
    reason, detail = rejection(pool, float, "x" * 1000)
    assert (reason, detail[:11], len(detail)) == (Reason.DAMAGED, "ValueError:", 200)
    assert pool.call(os.getpid) == child


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ((parsers.crash,), Reason.PARSER_CRASH),
        ((sys.exit, 1), Reason.PARSER_CRASH),
        ((parsers.allocate, 2 * MEMORY), Reason.PARSER_MEMORY),
    ],
)
def test_a_broken_child_is_replaced(pool, call, reason):
    child = pool.call(os.getpid)
    assert rejection(pool, *call)[0] == reason
    assert pool.call(os.getpid) != child


def test_a_hang_inside_c_code_ends_at_the_deadline(tmp_path):
    with ParserPool(1, 0.5, MEMORY) as pool:
        assert rejection(pool, parsers.hang_inside_c, tmp_path / "pid")[0] == Reason.PARSER_TIMEOUT
        assert pool.call(abs, -1) == 1


def test_loading_and_idling_do_not_count_against_the_deadline():
    with ParserPool(1, 0.4, MEMORY) as pool:
        child = pool.call(os.getpid)
        time.sleep(0.5)
        assert pool.call(parsers.load_slowly, 0.5, 0) == "loaded"
        assert pool.call(os.getpid) == child
        assert rejection(pool, parsers.load_slowly, 0, 30)[0] == Reason.PARSER_TIMEOUT


def test_a_child_that_died_idle_costs_no_document(pool):
    child = pool.call(os.getpid)
    os.kill(child, signal.SIGKILL)
    wait_until(lambda: has_ended(child))
    assert pool.call(os.getpid) != child


def test_a_missing_library_is_not_the_fault_of_the_document(pool):
    with pytest.raises(UsageError, match=r"no_such_parser.*install sitedex again"):
        pool.call(importlib.import_module, "no_such_parser")
    with pytest.raises(UsageError, match="apt-get install libmagic1"):
        pool.call(parsers.import_magic_without_its_library)


def test_a_python_that_cannot_start_is_not_the_fault_of_the_document(pool, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    with pytest.raises(UsageError, match="cannot start"):
        pool.call(os.getpid)


def test_children_are_kept_from_secrets_the_current_folder_and_the_terminal(pool, monkeypatch, tmp_path):
    monkeypatch.setenv("SITEDEX_DATABASE_URL", "postgresql://user:secret@db/")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pickle.py").write_text("raise SystemExit(3)")
    assert pool.call(os.getenv, "SITEDEX_DATABASE_URL") is None
    assert pool.call(os.getenv, "OPENBLAS_NUM_THREADS") == "1"
    assert pool.call(os.getsid, 0) != os.getsid(0)


def test_closing_ends_busy_children_and_waiting_calls(tmp_path):
    marker = tmp_path / "pid"
    with ThreadPoolExecutor(3) as threads, ParserPool(1, 600, MEMORY) as pool:
        calls = [threads.submit(pool.call, parsers.hang_inside_c, marker) for _ in range(3)]
        wait_until(marker.exists)
    assert has_ended(marker.read_text())
    assert [type(call.exception()) for call in calls] == [CancelledError] * 3


def test_closing_ends_a_program_that_a_child_has_started(tmp_path):
    marker = tmp_path / "pid"
    with ThreadPoolExecutor(1) as threads, ParserPool(1, 600, MEMORY) as pool:
        threads.submit(pool.call, parsers.wait_for_a_program, marker)
        wait_until(marker.exists)
    wait_until(lambda: has_ended(marker.read_text()))


@pytest.mark.parametrize("work", ["hang_inside_c", "wait_for_a_program"])
def test_a_busy_child_and_its_program_die_with_their_killed_parent(tmp_path, work):
    marker = tmp_path / "pid"
    program = (
        f"from sitedex.sandbox.pool import ParserPool; from tests.support.misbehaving_parsers import {work};"
        f"ParserPool(1, 90, {MEMORY}).call({work}, {str(marker)!r})"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        try:
            wait_until(marker.exists)
        finally:
            parent.kill()
    wait_until(lambda: has_ended(marker.read_text()))
