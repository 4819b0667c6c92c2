from threading import Event
from types import SimpleNamespace

from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.host_queues import HostQueues
from sitedex.fetch.result import FetchResult, ResponseInfo
from sitedex.fetch.scan.listing import MAX_ENTRIES
from sitedex.fetch.scan.results import Entry, Listing
from sitedex.store.state.frontier import Role


def test_full_sitemaps_are_in_memory_one_at_a_time_and_hold_up_no_page():
    sitemap = FetchResult(info=ResponseInfo(), listing=Listing([Entry("https://example.org/")] * MAX_ENTRIES))
    page_was_fetched = Event()

    def fetch(claim):
        if claim.role is Role.PAGE:
            page_was_fetched.set()
            return FetchResult(info=ResponseInfo())
        assert page_was_fetched.wait(60)
        return sitemap

    queues = HostQueues(fetch, HostLimits(delay=0, concurrency=16))
    queues.add([SimpleNamespace(host="example.org", role=role) for role in [Role.LISTING] * 10 + [Role.PAGE]])
    sitemaps_in_batch = []
    while queues.backlog:
        sitemaps_in_batch.append(sum(result is sitemap for _, result in queues.collect(timeout=60)))
    queues.stop(wait=True)
    assert (sum(sitemaps_in_batch), max(sitemaps_in_batch)) == (10, 1)
