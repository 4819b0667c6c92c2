"""Leases URLs to fetch."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection

from sitedex import rule_versions
from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.result import Claim
from sitedex.job import JobKind
from sitedex.store.frontier import CHUNK_SIZE
from sitedex.store.queries import Queries, records
from sitedex.store.transitions import leasing
from sitedex.store.workers import MAX_CLAIMS, Worker

SQL = Queries(__file__)


class Claims:
    def __init__(self, worker: Worker) -> None:
        site = worker.run.site
        self._worker = worker
        self._rules = {"scan_rules": rule_versions.scan_rules(site), "extract_rules": rule_versions.extract_rules(site)}
        self._per_host = HostLimits.of_host(site).backlog
        self._holds_last_attempt = False
        self._added_only = worker.run.job.kind is JobKind.ADD

    def top_up(self, backlog: Counter[str], room: int) -> list[Claim]:
        """The first due URLs of each host that has room: the shallowest, or those that best fit the topic.

        A URL that may have killed earlier workers gets its last attempt alone, so that no other URL fails with it.
        """
        if not room or (backlog and self._holds_last_attempt):
            return []
        with self._worker.run.engine.begin() as connection:
            ids = self._lease_next(connection, backlog, room, MAX_CLAIMS - 1)
            self._holds_last_attempt = not ids and not backlog
            if self._holds_last_attempt:
                ids = self._lease_next(connection, backlog, 1, MAX_CLAIMS)
            return self._describe(connection, ids)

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

    def _lease_next(self, connection: Connection, backlog: Counter[str], limit: int, claims: int) -> Collection[int]:
        run = self._worker.run
        is_best_first = run.job.topic and SQL.has_scored_urls(connection, site_id=run.site_id).scalar()
        claim = leasing.claim_best_urls if is_best_first else leasing.claim_urls
        leased = claim(
            connection,
            site_id=run.site_id,
            worker_id=self._worker.id,
            backlog=records(dict(backlog)),
            per_host=self._per_host,
            limit=limit,
            added_only=self._added_only,
            starts_first=run.job.kind is JobKind.CRAWL,
            claims=claims,
        )
        return leased.scalars().all()

    def _describe(self, connection: Connection, ids: Collection[int]) -> list[Claim]:
        if not ids:
            return []
        return SQL.describe.structs(connection, Claim, ids=records(list(ids)), **self._rules)
