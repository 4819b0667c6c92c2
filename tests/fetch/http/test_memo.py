import math
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from sitedex.fetch.http.memo import memoized


def test_threads_share_one_call_for_a_key_and_hold_up_no_other_key():
    calls, started, released = [], Event(), Event()

    def read(host):
        calls.append(host)
        if host == "slow":
            started.set()
            assert released.wait(60)
        return host.upper()

    remembered = memoized(read, key=str)
    with ThreadPoolExecutor(8) as threads:
        slow = threads.map(remembered, ["slow"] * 8)
        assert started.wait(60)
        assert remembered("quick") == "QUICK"
        released.set()
    assert (list(slow), calls) == (["SLOW"] * 8, ["slow", "quick"])


def test_a_result_without_a_lifetime_is_computed_again():
    results = iter([None, None, "down", "never asked for"])
    remembered = memoized(lambda _: next(results), key=str, lifetime=lambda cause: math.inf if cause else 0)
    assert [remembered("host") for _ in range(4)] == [None, None, "down", "down"]
