"""Leases URLs to fetch."""

from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import Any

from sqlalchemy import Connection

from sitedex import rule_versions
from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.result import Claim
from sitedex.job import JobKind
from sitedex.store.queries import Queries, records
from sitedex.store.state.frontier import CHUNK_SIZE
from sitedex.store.state.workers import MAX_CLAIMS, Worker
from sitedex.store.transitions import leasing

SQL = Queries(__file__)
WINDOW = 250  # The most hosts, or best URLs of a topic, that one claim looks at.


class Claims:
    def __init__(self, worker: Worker) -> None:
        site = worker.run.site
        self._worker = worker
        self._rules = {
            "scan_rules": rule_versions.scan_rules(site),
            "extract_rules": rule_versions.current_extract_rules(site),
        }
        self._per_host = HostLimits.of_host(site).backlog
        self._holds_last_attempt = False
        self._next_host = ""
        self._added_only = worker.run.job.kind is JobKind.ADD

    def top_up(self, backlog: Counter[str], room: int) -> list[Claim]:
        """The first due URLs of each host that has room: the shallowest, or those that best fit the topic."""
        if not room or (backlog and self._holds_last_attempt):
            return []
        with self._worker.run.engine.begin() as connection:
            self._holds_last_attempt = False
            best = self._lease_best(connection, backlog, room) if self._worker.run.job.topic else ()
            return self._describe(connection, best or self._lease_by_host(connection, backlog, room))

    def are_all_done(self) -> bool:
        """Whether no URL is left, not even one that another worker holds, which may lead to more."""
        if self._worker.stage_is_done():
            return True
        with self._worker.run.engine.connect() as connection:
            return self._added_only and not SQL.has_additions(connection, site_id=self._worker.run.site_id).scalar()

    def take(self, connection: Connection, page_ids: Collection[int]) -> list[Claim]:
        """Leases those of the given pages that are still queued."""
        leased = (
            leasing.claim_urls_by_id(connection, worker_id=self._worker.id, ids=records(list(page_ids))).scalars().all()
        )
        return self._describe(connection, leased)

    def take_last(self, host: str, limit: int) -> list[Claim]:
        """Leases the URLs at the far end of the host's queue."""
        run = self._worker.run
        with run.engine.begin() as connection:
            ids = SQL.last_queued(connection, site_id=run.site_id, host=host, added_only=self._added_only, limit=limit)
            return self.take(connection, ids.scalars().all())

    def take_host(self, connection: Connection, host: str) -> list[Claim]:
        """Leases a batch of the host's queued URLs, even those that are not due or that another worker holds."""
        leased = leasing.claim_host(
            connection,
            site_id=self._worker.run.site_id,
            worker_id=self._worker.id,
            host=host,
            added_only=self._added_only,
            limit=CHUNK_SIZE,
        )
        return self._describe(connection, leased.scalars().all())

    def _next_hosts(self, connection: Connection) -> list[str]:
        """The next WINDOW hosts that have queued URLs, in rotation, and the site's own. Empty if none has any."""
        run = self._worker.run
        found = SQL.queued_hosts(connection, site_id=run.site_id, first=self._next_host, limit=WINDOW + 1)
        hosts = list(found.scalars())
        if not (hosts or self._next_host):
            return []
        self._next_host = hosts.pop() if len(hosts) > WINDOW else ""
        return list(run.site.start_hosts.union(hosts))

    def _lease_best(self, connection: Connection, backlog: Counter[str], room: int) -> Collection[int]:
        parameters = self._parameters(backlog, room, MAX_CLAIMS - 1)
        return leasing.claim_best_urls(connection, **parameters, window=WINDOW).scalars().all()

    def _lease_by_host(self, connection: Connection, backlog: Counter[str], room: int) -> Collection[int]:
        """A URL that may have killed earlier workers gets its last attempt alone, so no other URL fails with it."""
        if not (hosts := self._next_hosts(connection)):
            return ()
        claim = partial(
            leasing.claim_urls,
            connection,
            hosts=hosts,
            added_only=self._added_only,
            starts_first=self._worker.run.job.kind is JobKind.CRAWL,
        )
        ids = claim(**self._parameters(backlog, room, MAX_CLAIMS - 1)).scalars().all()
        self._holds_last_attempt = not ids and not backlog
        return claim(**self._parameters(backlog, 1, MAX_CLAIMS)).scalars().all() if self._holds_last_attempt else ids

    def _parameters(self, backlog: Counter[str], limit: int, claims: int) -> dict[str, Any]:
        return {
            "site_id": self._worker.run.site_id,
            "worker_id": self._worker.id,
            "backlog": records(dict(backlog)),
            "per_host": self._per_host,
            "limit": limit,
            "claims": claims,
        }

    def _describe(self, connection: Connection, ids: Collection[int]) -> list[Claim]:
        if not ids:
            return []
        return SQL.describe.structs(connection, Claim, ids=records(list(ids)), **self._rules)
