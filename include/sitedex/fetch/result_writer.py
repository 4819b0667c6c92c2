"""Commits a batch of results: their bodies, their pages' new state, their lineage and their links, all or nothing."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from sitedex import rule_versions
from sitedex.discover.admission import Admission
from sitedex.discover.landings import read_landings, write_landings
from sitedex.document import READ_IN_PART
from sitedex.fetch.claims import Claims
from sitedex.fetch.http import backoff
from sitedex.fetch.outlinks import Outlinks
from sitedex.fetch.result import Claim, FetchResult, FetchResults, ResponseInfo
from sitedex.fetch.strategy import CrawlStrategy
from sitedex.job import JobKind
from sitedex.reasons import Reason
from sitedex.store.queries import Queries, records
from sitedex.store.state.frontier import Role, Via
from sitedex.store.state.lineage import Event
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import progress

SQL = Queries(__file__)


class _PageUpdate(Struct):
    id: int
    event: Event
    info: ResponseInfo
    retry_delay: float | None
    scan_rules: str | None


class ResultWriter:
    def __init__(self, worker: Worker, claims: Claims, strategy: CrawlStrategy, admission: Admission) -> None:
        self._worker = worker
        self._site = worker.run.site
        self._claims = claims
        self._strategy = strategy
        self._outlinks = Outlinks(worker, admission)
        self._admission = admission
        self._clean_rules = rule_versions.clean_rules(self._site)

    def write(self, results: FetchResults, sitemaps: Iterable[str]) -> None:
        with self._worker.transaction() as connection:
            self._update_scope(connection, results)
            results = self._still_wanted(connection, results)
            results += self._redirect_targets(connection, results)
            self._strategy.review(connection, results)
            self._store(connection, results)
            self._outlinks.queue_listings(connection, sitemaps, Via.ROBOTS)
            self._strategy.queue_next(connection, results)

    def give_up(self, host: str, reason: Reason, detail: str | None = None) -> None:
        """Fails the host's remaining URLs, without a request or a retry."""
        result = FetchResult(info=ResponseInfo(reason=reason, detail=detail))
        while True:
            with self._worker.transaction() as connection:
                claims = self._claims.take_host(connection, host)
                if not claims:
                    return
                self._store(
                    connection, [(replace(claim, attempts=self._site.fetch_retries), result) for claim in claims]
                )

    def _still_wanted(self, connection: Connection, results: FetchResults) -> list[tuple[Claim, FetchResult]]:
        """A link can make a page of a URL while it is being checked. This worker may then hold it again, as a page."""
        held = self._worker.still_held(connection, [claim.id for claim, _ in results])
        checks = [claim.id for claim, _ in results if claim.role is Role.CHECK]
        promoted = set(SQL.no_longer_checks(connection, page_ids=checks).scalars()) if checks else set()
        return [
            (claim, result)
            for claim, result in results
            if claim.id in held and not (claim.role is Role.CHECK and claim.id in promoted)
        ]

    def _update_scope(self, connection: Connection, results: FetchResults) -> None:
        read_landings(connection, self._worker.run, self._admission)  # Another worker may have changed them.
        landings = {claim.url: result.landing for claim, result in results if result.landing}
        if landings and self._worker.run.job.kind is JobKind.CRAWL:
            write_landings(connection, self._worker, self._admission, landings)

    def _redirect_targets(self, connection: Connection, results: FetchResults) -> list[tuple[Claim, FetchResult]]:
        """Reuses the response at the end of a redirect for the target URL, if that is still queued and not leased."""
        ids = self._outlinks.queue_redirect_targets(connection, results)
        targets = {
            ids[result.info.redirects[-1]]: result.target
            for _, result in results
            if result.target and result.info.redirects
        }
        adopted = [(claim, targets[claim.id]) for claim in self._claims.take(connection, targets)] if targets else []
        for claim, result in adopted:
            if result.body and result.info.body_hash == claim.body_hash:
                result.body, result.info.is_unchanged = None, True
        return adopted

    def _store(self, connection: Connection, results: FetchResults) -> None:
        bodies = [
            {
                "page_id": claim.id,
                "declared_type": result.declared_type,
                "media_type": result.media_type,
                "is_nofollow": result.is_nofollow,
                "body": result.body,
            }
            for claim, result in results
            if result.body
        ]
        SQL.stage_body.for_each(connection, bodies)
        updates = [self._update(claim, result) for claim, result in results]
        progress.record_fetch(
            connection,
            crawl_id=self._worker.run.crawl_id,
            clean_rules=self._clean_rules,
            longest_interval=self._site.max_recheck_days * 86400,
            results=records(updates),
        )
        warnings = [
            Event.warning(claim.id, Reason.TOO_MANY_LINKS)
            for claim, result in results
            if self._has_too_many_links(claim, result)
        ]
        warnings += (
            Event.warning(claim.id, Reason.REQUEST_REFUSED, result.refused_request)
            for claim, result in results
            if result.refused_request and not result.info.reason
        )
        self._worker.record(connection, [update.event for update in updates] + warnings)

    def _has_too_many_links(self, claim: Claim, result: FetchResult) -> bool:
        return bool(result.scan and result.scan.has_more_links) and not claim.is_only_added

    def _update(self, claim: Claim, result: FetchResult) -> _PageUpdate:
        info, retry_delay = result.info, None
        if backoff.is_transient(info.reason, info.http_status) and claim.attempts < self._site.fetch_retries:
            outcome, retry_delay = "retry", backoff.retry_delay(self._site, claim.attempts)
        elif info.reason:
            outcome = info.reason.status
        else:
            outcome = "unchanged" if info.is_unchanged else "fetched"
        event = Event(claim.id, outcome, info.reason, info.detail, info.http_status, info.body_hash)
        scan_rules = READ_IN_PART if self._has_too_many_links(claim, result) else self._strategy.scan_rules(claim)
        return _PageUpdate(claim.id, event, info, retry_delay, scan_rules)
