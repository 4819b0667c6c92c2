"""Picks the documents to embed. It leaves out any that may soon be removed: text sent to a service stays sent."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row

from sitedex import rule_versions
from sitedex.discover.landings import current_admission
from sitedex.document import READ_IN_PART
from sitedex.reasons import Reason
from sitedex.store.queries import Queries
from sitedex.store.state.frontier import AddedBy, Candidate, Role, Via
from sitedex.store.state.workers import Worker

SQL = Queries(__file__)
_BATCH_LIMITS = {"documents": 100, "words": 30_000}
# These failures do not mean that the owner has withdrawn the page.
_PLAIN_OUTAGES = (
    Reason.CONNECTION_ERROR,
    Reason.TLS_ERROR,
    Reason.TIMEOUT,
    Reason.HOST_DOWN,
    Reason.ROBOTS_UNREACHABLE,
    Reason.MAINTENANCE_PAGE,
)

Document = Row[Any]


class Documents:
    """Also checks the current settings, because a reindex, an add or a later run has not applied them to all pages."""

    def __init__(self, worker: Worker, *, go_to_a_service: bool) -> None:
        site = worker.run.site
        self._worker = worker
        self._go_to_a_service = go_to_a_service
        self._admission = current_admission(worker.run)
        self._current_rules = {
            "scan_rules": (rule_versions.scan_rules(site), READ_IN_PART),
            "extract_rules": tuple(rule_versions.current_extract_rules(site)),
            "clean_rules": (rule_versions.clean_rules(site),),
        }

    def pending(self, model_id: int | None) -> Iterator[list[Document]]:
        """Yields batches of the documents whose vectors are missing or stale."""
        for batch, withheld in self._batches(model_id, embedded=False):
            if withheld:
                self._worker.counts["left for the next crawl"] += withheld
            yield batch

    def embedded(self, model_id: int | None) -> Iterator[list[Document]]:
        return (batch for batch, _ in self._batches(model_id, embedded=True))

    def _batches(self, model_id: int | None, *, embedded: bool) -> Iterator[tuple[list[Document], int]]:
        """Yields each batch, and how many documents the settings have kept out of it."""
        run, after = self._worker.run, ""
        wanted = {"site_id": run.site_id, "model_id": model_id, "embedded": embedded}
        outages = [reason.value for reason in _PLAIN_OUTAGES]
        while True:
            with run.engine.connect() as connection:
                rows = SQL.next_documents(connection, **wanted, after=after, outages=outages, **_BATCH_LIMITS).all()
            if not rows:
                return
            batch = [row for row in rows if self._is_admitted(row) and not self._may_hold_withdrawn_text(row)]
            yield batch, len(rows) - len(batch)
            after = rows[-1].url

    def _is_admitted(self, row: Document) -> bool:
        is_exempt = row.added_by == AddedBy.OPERATOR or row.found_via == Via.ADDED
        # A topic's result has no scope, and a run without start URLs does not know the site's.
        if not is_exempt and (row.is_topic_result or not self._worker.run.site.start_urls):
            return not self._admission.scope.excludes(row.url)
        candidate = Candidate(
            url=row.url,
            found_via=Via(row.found_via),
            depth=row.depth,
            link_text=row.link_text,
            added_by=row.added_by if is_exempt else None,
        )
        self._admission.judge(candidate, row.found_on or "")
        return candidate.role is Role.PAGE and not candidate.reason

    def _may_hold_withdrawn_text(self, row: Document) -> bool:
        """True if outdated rules made the document. The current rules may obey its noindex, or remove some text."""
        return self._go_to_a_service and any(
            getattr(row, column) not in (None, *current) for column, current in self._current_rules.items()
        )
