"""A claim costs the same, however long the queue and however many hosts it spans."""

from collections import Counter

from sqlalchemy.event import listen

from sitedex.fetch.claims import WINDOW, Claims
from sitedex.inputs.topics import Topic
from sitedex.job import Job, JobKind
from sitedex.store.state.frontier import refresh_statistics
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import open_run
from sitedex.store.state.workers import Worker
from tests.support.index import rows_read

TOPIC = Job(site="test", kind=JobKind.TOPIC, topic=Topic("tides"))
QUEUE = """
insert into sitedex.page (site_id, crawl_id, url, host, role, found_via, depth, status, stage, priority)
select %s, %s, 'http://' || host || '/' || n, host, 'page', 'link', 1, 'queued', 'fetch', {priority}
from generate_series(1, 10000) as n, concat({host}) as host
"""
A_HOST_EACH = "n, '.invalid'"


def queue(index, job, *, host, priority):
    run = open_run(index.context, job)
    index.sql(QUEUE.format(host=host, priority=priority), run.site_id, run.crawl_id)
    refresh_statistics(index.engine)
    return Claims(Worker(run, Stage.FETCH, 1))


def top_up(index, claims, backlog, room):
    """The claimed hosts, and the rows that were read for them."""
    index.engine.dispose()  # A new connection has read nothing yet.
    reads = []
    listen(index.engine, "commit", lambda connection: reads.append(rows_read(connection)), once=True)
    return [claim.host for claim in claims.top_up(Counter(backlog), room)], reads.pop()


def test_a_topic_with_many_hosts(index):
    claims = queue(index, TOPIC, host=A_HOST_EACH, priority="-n")
    index.sql("insert into sitedex.host (name, paused_until) values ('9999.invalid', 'infinity')")
    hosts, reads = top_up(index, claims, {"9998.invalid": 64}, 3)
    assert hosts == ["10000.invalid", "9997.invalid", "9996.invalid"]
    assert 0 < reads < 50


def test_a_topic_whose_best_urls_are_on_a_busy_host(index):
    claims = queue(index, TOPIC, host="case when n > 3 then 'busy' else n::text end, '.invalid'", priority="-n")
    hosts, reads = top_up(index, claims, {"busy.invalid": 64}, 2)
    assert hosts == ["3.invalid", "2.invalid"]
    assert 0 < reads < 3 * WINDOW


def test_many_hosts_take_turns_beside_the_site_s_own(index):
    index.settings["start_urls"] = ["http://own.invalid/"]
    claims = queue(
        index, Job(site="test"), host="case when n > 2000 then 'own' else n::text end, '.invalid'", priority="1"
    )
    index.sql("update sitedex.page set due_at = 'infinity' where host < '9'")
    claimed = Counter()
    for _ in range(2000 // WINDOW):
        hosts, reads = top_up(index, claims, {"own.invalid": 63}, 512)
        claimed.update(hosts)
        assert 0 < reads < 5 * WINDOW
    assert (claimed.pop("own.invalid"), len(claimed)) == (2000 // WINDOW, 111)
