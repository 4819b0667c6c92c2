"""Gives up a kind of URL that keeps giving no document and no new link. Each worker learns that for itself."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

from sqlalchemy import Connection

from sitedex.discover.scope import Scope
from sitedex.discover.url_kinds import kind_of
from sitedex.fetch.result import Claim, FetchResult, FetchResults
from sitedex.reasons import Reason, Status
from sitedex.store.queries import Queries
from sitedex.store.state.frontier import Decision, Frontier, Role, Via
from sitedex.store.state.workers import Worker

SQL = Queries(__file__)
PATIENCE = 8  # A kind is given up after so many of its URLs, if none of them was of use.
TRIED_AGAIN = 25  # After that, one of so many is requested.
_KINDS_REMEMBERED = 50_000
_DOCUMENTS_SAMPLED = 20_000


@dataclass(slots=True)
class _Tally:
    useful: int = 0
    fruitless: int = 0
    met_since: int = 0  # Its URLs that have come up since it was given up.

    @property
    def is_given_up(self) -> bool:
        return self.fruitless >= PATIENCE and not self.useful


class FruitlessKinds:
    def __init__(self, worker: Worker, scope: Scope) -> None:
        self._worker = worker
        self._scope = scope
        self._tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
        self._turn = Random(worker.run.crawl_id).randrange(TRIED_AGAIN)  # Each crawl tries other URLs.
        self._knows_the_documents = False
        self._taken_back: set[int] = set()

    def leaves_out(self, claim: Claim) -> bool:
        """Called by the threads that fetch."""
        tally = self._tallies.get(kind) if (kind := _kind(claim)) else None
        if not (tally and tally.is_given_up) or claim.is_always_requested:
            return False
        if self._scope.singles_out(claim.url, claim.url.rpartition("?" if "?" in claim.url else "/")[0]):
            return False
        tally.met_since += 1
        return tally.met_since % TRIED_AGAIN != self._turn

    def learn(self, connection: Connection, results: FetchResults) -> None:
        """Call it when the results' links are stored."""
        Frontier(self._worker, connection).free_room(sum(each.info.reason is Reason.FRUITLESS for _, each in results))
        if len(self._tallies) > _KINDS_REMEMBERED:  # Most URLs are the only one of their kind.
            common = {kind: each for kind, each in self._tallies.items() if each.useful + each.fruitless > 1}
            self._tallies = defaultdict(_Tally, common)
        in_doubt = {}
        for claim, result in results:
            if not (kind := _kind(claim)):
                continue
            if _gives_no_document(claim, result):
                in_doubt[claim.id] = self._tallies[kind]
            elif _is_useful(result):
                self._tallies[kind].useful += 1
        if not in_doubt:
            return
        leading_on = set(SQL.with_new_links(connection, ids=list(in_doubt)).scalars())
        for page_id, tally in in_doubt.items():
            tally.useful += page_id in leading_on
            if tally.fruitless + 1 == PATIENCE:
                self._count_documents(connection)
            tally.fruitless += page_id not in leading_on

    def take_back(self) -> bool:
        """Queues the URLs that were left out before their kind proved useful. Returns whether there are any."""
        run = self._worker.run
        with self._worker.transaction() as connection:
            ids = [
                row.id
                for row in SQL.left_out(connection, site_id=run.site_id, crawl_id=run.crawl_id)
                if row.id not in self._taken_back and self._tallies.get(kind_of(row.url, row.found_on), _Tally()).useful
            ]
            Frontier(self._worker, connection).apply([Decision(page_id, Role.PAGE, None) for page_id in ids])
        self._taken_back.update(ids)
        return bool(ids)

    def _count_documents(self, connection: Connection) -> None:
        """Earlier runs may have found documents of a kind, which this run has not met."""
        if not self._knows_the_documents:
            self._knows_the_documents = True
            for row in SQL.documents(connection, site_id=self._worker.run.site_id, limit=_DOCUMENTS_SAMPLED):
                self._tallies[kind_of(row.url, row.found_on)].useful += 1


def _kind(claim: Claim) -> str | None:
    is_linked = claim.role is Role.PAGE and claim.found_via is Via.LINK
    return kind_of(claim.url, claim.found_on) if is_linked and claim.found_on else None


def _gives_no_document(claim: Claim, result: FetchResult) -> bool:
    info = result.info
    if info.reason:
        leaves_the_site = info.reason in (Reason.MOVED, Reason.TEMPORARY_REDIRECT) and not result.target
        return leaves_the_site or info.reason in (Reason.NOINDEX, Reason.LOGIN_LINK)
    if info.is_unchanged:
        return claim.is_a_duplicate
    # A fingerprint leaves out numbers, so it shows a copy only together with a canonical link.
    is_a_copy = info.canonical_url == claim.found_on and info.fingerprint == claim.fingerprint_of_found_on
    return is_a_copy or (info.body_hash is not None and info.body_hash == claim.body_hash_of_found_on)


def _is_useful(result: FetchResult) -> bool:
    """A broken link is of use to the link report. Any other failure says nothing about the kind."""
    reason = result.info.reason
    return reason is None or reason is Reason.LISTING or reason.status in (Status.GONE, Status.REDIRECTED)
