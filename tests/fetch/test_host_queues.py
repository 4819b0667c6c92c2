from types import SimpleNamespace

from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.host_queues import HostQueues
from sitedex.fetch.result import FetchResult, ResponseInfo
from sitedex.fetch.scan.listing import MAX_ENTRIES
from sitedex.fetch.scan.results import Entry, Listing


def test_full_sitemaps_do_not_pile_up_in_memory():
    sitemap = FetchResult(info=ResponseInfo(), listing=Listing([Entry("https://example.org/")] * MAX_ENTRIES))
    queues = HostQueues(lambda _: sitemap, HostLimits(delay=1, concurrency=2))
    queues.add([SimpleNamespace(host="example.org")] * 10)
    batches = []
    while queues.backlog:
        batches.append(len(queues.collect(timeout=60)))
    queues.stop(wait=True)
    assert (sum(batches), max(batches) <= 2) == (10, True)
