"""The fetch stage: the crawl loop, until the frontier is empty or max_run_minutes are over."""

import time
from collections.abc import Callable
from contextlib import closing

from sitedex.fetch.claims import Claims
from sitedex.fetch.classifier import Inspector
from sitedex.fetch.fetcher import Visitor
from sitedex.fetch.host_queues import Lanes
from sitedex.fetch.http.client import Client
from sitedex.fetch.http.politeness import SHARING_SECONDS, Politeness
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Answer, Claim, Facts
from sitedex.fetch.result_writer import Recorder
from sitedex.fetch.strategy import Course, SiteCourse
from sitedex.fetch.topic.strategy import TopicCourse
from sitedex.job import Kind
from sitedex.reasons import Rejected
from sitedex.sandbox.pool import ParserPool
from sitedex.store.frontier import refresh_statistics
from sitedex.store.lineage import Stage
from sitedex.store.workers import POLL_SECONDS, Worker, staged
from sitedex.url_errors import contained


@staged(Stage.FETCH)
def fetch(worker: Worker) -> None:
    run, site = worker.run, worker.run.site
    if run.request.kind is Kind.REINDEX:
        return
    with (
        ParserPool(site.parser_processes, site.parser_timeout, site.parser_memory) as parsers,
        Transport(site) as transport,
        closing(Politeness(worker)) as politeness,
    ):
        client = Client(site, transport, politeness)
        robots = Robots(site, client, politeness)
        course = _course(worker, transport)
        visitor = Visitor(run, client, robots, Inspector(site, parsers, course.topic_patterns))
        spare = 0 if site.delay else site.concurrency // 2
        lanes = Lanes(_never_failing(visitor.visit), site.concurrency, spare)
        try:
            course.begin()
            _crawl(worker, course, lanes, politeness, robots, client)
        finally:
            lanes.stop(wait=False)


def _course(worker: Worker, transport: Transport) -> Course:
    if topic := worker.run.request.topic:
        return TopicCourse(worker, topic, transport)
    return SiteCourse(worker) if worker.run.request.kind is Kind.CRAWL else Course(worker)


def _crawl(
    worker: Worker, course: Course, lanes: Lanes, politeness: Politeness, robots: Robots, client: Client
) -> None:
    claims = Claims(worker)
    recorder = Recorder(worker, claims, course)
    start = time.monotonic()
    end = start + worker.run.site.max_run_minutes * 60
    next_sharing, next_statistics = start, start + 1

    def commit(patience: float) -> None:
        if answers := lanes.collect(patience):
            recorder.record(answers, robots.new_sitemaps())
        for host, detail in client.newly_given_up():
            recorder.give_up(host, detail)

    # However short the time, a run gets one answer, or the crawl would never end.
    while time.monotonic() < end or not worker.counts:
        lanes.add(claims.top_up(lanes.backlog, course.room(lanes.backlog.total())))
        if not lanes.backlog and claims.are_all_done():
            return
        commit(POLL_SECONDS)
        if time.monotonic() >= next_sharing:
            politeness.share()
            next_sharing = time.monotonic() + SHARING_SECONDS
        if time.monotonic() >= next_statistics:
            refresh_statistics(worker.run.engine)
            next_statistics = start + 2 * (time.monotonic() - start)
    politeness.close()
    lanes.stop(wait=True)
    commit(0)


def _never_failing(visit: Callable[[Claim], Answer]) -> Callable[[Claim], Answer]:
    def visit_alone(claim: Claim) -> Answer:
        result = contained(claim.url, lambda: visit(claim))
        if isinstance(result, Rejected):
            return Answer(facts=Facts(reason=result.reason, detail=result.detail))
        return result

    return visit_alone
