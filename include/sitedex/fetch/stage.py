"""The fetch stage: the crawl loop, until the frontier is empty or max_run_minutes are over."""

import time
from contextlib import closing
from functools import partial

from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.discover.landings import current_admission
from sitedex.fetch.claims import Claims
from sitedex.fetch.fetcher import Fetcher
from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.host_queues import HostQueues
from sitedex.fetch.http.client import SAMPLED_URLS, PoliteClient
from sitedex.fetch.http.politeness import SHARING_SECONDS, Politeness
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.tickets import TicketKeeper
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Claim, FetchResult, ResponseInfo
from sitedex.fetch.result_writer import ResultWriter
from sitedex.fetch.strategy import CrawlStrategy, SiteStrategy
from sitedex.job import JobKind
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.frontier import refresh_statistics
from sitedex.store.state.lineage import Stage
from sitedex.store.state.workers import POLL_SECONDS, Worker, staged
from sitedex.url_errors import catch_url_errors

_PARSERS = ("sitedex.fetch.scan.page", "sitedex.fetch.scan.listing")
_URLS_WORTH_STATISTICS = 50


@staged(Stage.FETCH)
def fetch(worker: Worker) -> None:
    run, site = worker.run, worker.run.site
    if run.job.kind is JobKind.REINDEX:
        return
    with (
        ParserPool(site.parser_processes, site.parser_timeout, site.parser_memory, modules=_PARSERS) as parsers,
        Transport(site) as transport,
        closing(Politeness(worker)) as politeness,
    ):
        client = PoliteClient(site, transport, politeness)
        admission = current_admission(run)
        strategy = _strategy(worker, admission, transport)
        renewal = keeper = None
        if site.login or (site.has_a_cookie and site.web_start_urls):
            from sitedex.fetch.login.renewal import SessionRenewal

            renewal = SessionRenewal(worker, client, politeness)
            keeper = renewal.keeper
        fetcher = Fetcher(run, client, parsers, admission, keeper, politeness, renewal, strategy.topic_patterns)
        queues = HostQueues(partial(_fetch_or_reject, fetcher, strategy), HostLimits.of_host(site))
        try:
            strategy.begin()
            _crawl(worker, admission, strategy, queues, politeness, fetcher.robots, client, keeper)
        finally:
            queues.stop(wait=False)
            fetcher.close()


def _strategy(worker: Worker, admission: Admission, transport: Transport) -> CrawlStrategy:
    if topic := worker.run.job.topic:
        from sitedex.fetch.topic.strategy import TopicStrategy

        return TopicStrategy(worker, topic, transport)
    return SiteStrategy(worker, admission) if worker.run.job.kind is JobKind.CRAWL else CrawlStrategy(worker)


def _crawl(
    worker: Worker,
    admission: Admission,
    strategy: CrawlStrategy,
    queues: HostQueues,
    politeness: Politeness,
    robots: Robots,
    client: PoliteClient,
    keeper: TicketKeeper | None,
) -> None:
    claims = Claims(worker)
    writer = ResultWriter(worker, claims, strategy, admission)
    start = time.monotonic()
    end = start + worker.run.site.max_run_minutes * 60
    next_sharing, next_statistics = start + SHARING_SECONDS, start + 1

    def commit(timeout: float) -> None:
        if results := queues.collect(timeout):
            writer.write(results, robots.new_sitemaps())
        _give_up_hosts(worker.run.site, writer, client, keeper)

    # Every run fetches at least one URL. Otherwise a crawl with a very short max_run_minutes would never end.
    while time.monotonic() < end or not worker.counts:
        queues.add(claims.top_up(queues.backlog, strategy.room(queues.backlog.total())))
        if not queues.backlog and claims.are_all_done() and not strategy.queue_last():
            return
        commit(POLL_SECONDS)
        for host in client.hosts_to_sample():
            queues.add(claims.take_last(host, SAMPLED_URLS))
            queues.put_last_first(host, SAMPLED_URLS)
        if time.monotonic() >= next_sharing:
            politeness.share()
            next_sharing = time.monotonic() + SHARING_SECONDS
        if time.monotonic() >= next_statistics and worker.counts.total() >= _URLS_WORTH_STATISTICS:
            refresh_statistics(worker.run.engine)
            next_statistics = start + 2 * (time.monotonic() - start)
    politeness.close()
    queues.stop(wait=True)
    commit(0)
    if claims.are_all_done():
        strategy.queue_last()


def _give_up_hosts(site: Site, writer: ResultWriter, client: PoliteClient, keeper: TicketKeeper | None) -> None:
    for host, detail in client.newly_given_up():
        writer.give_up(host, Reason.HOST_DOWN, detail)
    if keeper and keeper.failure:
        for host in site.start_hosts:
            writer.give_up(host, Reason.LOGIN_FAILED)


def _fetch_or_reject(fetcher: Fetcher, strategy: CrawlStrategy, claim: Claim) -> FetchResult:
    if strategy.leaves_out(claim):
        return FetchResult(info=ResponseInfo(reason=Reason.FRUITLESS))
    outcome = catch_url_errors(claim.url, lambda: fetcher.fetch_url(claim))
    if isinstance(outcome, Rejected):
        return FetchResult(info=ResponseInfo(reason=outcome.reason, detail=outcome.detail))
    return outcome
