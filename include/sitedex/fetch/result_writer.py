"""Commits a batch of answers: their bodies, their pages' new state, their lineage and their links, all or nothing."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from sitedex import rule_versions as rules
from sitedex.document import READ_IN_PART
from sitedex.fetch.claims import Claims
from sitedex.fetch.http import backoff
from sitedex.fetch.outlinks import Sightings
from sitedex.fetch.result import Answer, Claim, Facts
from sitedex.fetch.strategy import Course
from sitedex.reasons import Reason
from sitedex.store.frontier import Via
from sitedex.store.lineage import Event
from sitedex.store.queries import Queries, records
from sitedex.store.workers import Worker

SQL = Queries(__file__)


class _Result(Struct):
    id: int
    event: Event
    facts: Facts
    retry_delay: float | None
    survey_rules: str | None


class Recorder:
    def __init__(self, worker: Worker, claims: Claims, course: Course) -> None:
        self._worker = worker
        self._site = worker.run.site
        self._claims = claims
        self._course = course
        self._sightings = Sightings(worker)
        self._clean_rules = rules.clean_rules(self._site)

    def record(self, answers: Sequence[tuple[Claim, Answer]], sitemaps: Iterable[str]) -> None:
        with self._worker.transaction() as connection:
            held = self._worker.still_held(connection, [claim.id for claim, _ in answers])
            answers = [(claim, answer) for claim, answer in answers if claim.id in held]
            answers += self._landings(connection, answers)
            self._course.review(connection, answers)
            self._store(connection, answers)
            self._sightings.queue_listings(connection, sitemaps, Via.ROBOTS)
            self._course.go_on(connection, answers)

    def give_up(self, host: str, detail: str) -> None:
        """Fails the host's remaining URLs, without a request or a retry."""
        answer = Answer(facts=Facts(reason=Reason.HOST_DOWN, detail=detail))
        while True:
            with self._worker.transaction() as connection:
                claims = self._claims.take_host(connection, host)
                if not claims:
                    return
                self._store(
                    connection, [(replace(claim, attempts=self._site.fetch_retries), answer) for claim in claims]
                )

    def _landings(self, connection: Connection, answers: Sequence[tuple[Claim, Answer]]) -> list[tuple[Claim, Answer]]:
        """What was read at the end of a redirect is that URL's answer, unless it has one or is about to."""
        ids = self._sightings.queue_redirect_targets(connection, answers)
        landings = {
            ids[answer.facts.redirects[-1]]: answer.landing
            for _, answer in answers
            if answer.landing and answer.facts.redirects
        }
        adopted = [(claim, landings[claim.id]) for claim in self._claims.take(connection, landings)] if landings else []
        for claim, answer in adopted:
            if answer.body and answer.facts.body_hash == claim.body_hash:
                answer.body, answer.facts.is_unchanged = None, True
        return adopted

    def _store(self, connection: Connection, answers: Sequence[tuple[Claim, Answer]]) -> None:
        bodies = [
            {
                "page_id": claim.id,
                "declared_type": answer.declared_type,
                "media_type": answer.media_type,
                "is_nofollow": answer.is_nofollow,
                "body": answer.body,
            }
            for claim, answer in answers
            if answer.body
        ]
        SQL.stage_body.for_each(connection, bodies)
        results = [self._result(claim, answer) for claim, answer in answers]
        SQL.store_results(
            connection,
            crawl_id=self._worker.run.crawl_id,
            clean_rules=self._clean_rules,
            longest_interval=self._site.max_recheck_days * 86400,
            results=records(results),
        )
        warnings = [
            Event.warning(claim.id, Reason.TOO_MANY_LINKS) for claim, answer in answers if self._is_cut(claim, answer)
        ]
        self._worker.record(connection, [result.event for result in results] + warnings)

    def _is_cut(self, claim: Claim, answer: Answer) -> bool:
        return bool(answer.survey and answer.survey.has_more_links) and not claim.is_only_added

    def _result(self, claim: Claim, answer: Answer) -> _Result:
        facts, retry_delay = answer.facts, None
        if backoff.may_pass(facts.reason, facts.http_status) and claim.attempts < self._site.fetch_retries:
            outcome, retry_delay = "retry", backoff.retry_delay(self._site, claim.attempts)
        elif facts.reason:
            outcome = facts.reason.status
        else:
            outcome = "unchanged" if facts.is_unchanged else "fetched"
        event = Event(claim.id, outcome, facts.reason, facts.detail, facts.http_status, facts.body_hash)
        survey_rules = READ_IN_PART if self._is_cut(claim, answer) else self._course.survey_rules(claim)
        return _Result(claim.id, event, facts, retry_delay, survey_rules)
