"""When a page gets a lower depth, lowers those below it by the stored links, as unchanged pages are not parsed."""

from collections import defaultdict

from sitedex.reasons import Reason
from sitedex.store.queries import Queries
from sitedex.store.state.frontier import CHUNK_SIZE, Decision, Frontier, Role
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import provenance

SQL = Queries(__file__)


def take_shortcuts(worker: Worker) -> bool:
    """Returns whether any URL came within max_depth. The shallowest pages go first, so each is read about once."""
    run = worker.run
    reached: set[int] = set()
    with worker.transaction() as connection:
        has_read_links = worker.counts["fetched"] > 0
        if not (has_read_links or SQL.has_urls_too_deep(connection, site_id=run.site_id).scalar()):
            return False
        by_depth = defaultdict(list, {row.depth: row.ids for row in SQL.sources(connection, site_id=run.site_id)})
        SQL.prefer_indexes(connection)
        while by_depth:
            depth = min(by_depth)
            ids = by_depth.pop(depth)
            for start in range(0, len(ids), CHUNK_SIZE):
                for page in provenance.shorten_paths(connection, source_ids=ids[start : start + CHUNK_SIZE]):
                    by_depth[page.depth].append(page.id)
                    if page.reason == Reason.MAX_DEPTH and page.depth <= run.site.max_depth:
                        reached.add(page.id)
        Frontier(worker, connection).apply([Decision(page_id, Role.PAGE, None) for page_id in sorted(reached)])
    return bool(reached)
