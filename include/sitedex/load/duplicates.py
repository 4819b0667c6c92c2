"""Folds duplicate pages: of several copies, only the best-ranked keeps a document."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from sitedex.index.entry import CleanDocument
from sitedex.load.originals import Copy, Originals, Traits, best_first
from sitedex.load.ranking import RankedPage, ranked_pages
from sitedex.load.sketches import MAX_PAGES_OF_A_KEY, sequences_of, sketch_of
from sitedex.reasons import Effect, Reason, Rejected, reasons_with
from sitedex.store.queries import Queries, records
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import folding

SQL = Queries(__file__)
CHUNK_SIZE = 2000
_TEXTS_KEPT = 64
_DEFINITE = reasons_with(Effect.REMOVES)


class Fold(NamedTuple):
    page: RankedPage
    reason: Reason
    original: RankedPage

    @property
    def rejection(self) -> Rejected:
        return Rejected(self.reason, f"of {self.original.url}")


class BatchDuplicates:
    """Finds and folds the duplicates of one batch. Make it before writing the batch: it reads the earlier versions."""

    def __init__(self, connection: Connection, run: Run, documents: Mapping[int, CleanDocument]) -> None:
        self._connection, self._run = connection, run
        self._documents = {key: each.document for key, each in documents.items() if run.site.fold_duplicates}
        is_near = run.site.near_duplicates
        self._earlier = self._indexed(self._documents)
        self._traits = {
            page_id: Traits.of(
                document, documents[page_id].tags, run.site_id, sketch_of(document.content) if is_near else ()
            )
            for page_id, document in self._documents.items()
        }
        self._pages_of_key: Counter[int] = Counter()

    def find(self) -> dict[int, Fold]:
        """Returns the duplicates, including indexed pages of which the batch has a better-ranked copy.

        It changes nothing. Without the site's lock, the answer may be out of date at once.
        """
        if not self._documents:
            return {}
        traits = self._indexed(self._rivals()) | self._traits
        pages = ranked_pages(self._connection, self._run, traits)
        originals, folds = Originals(lru_cache(_TEXTS_KEPT)(self._sequences)), {}
        for copy in sorted((Copy(page, traits[page.id]) for page in pages.values()), key=best_first):
            if match := originals.match(copy):
                reason, original = match
                folds[copy.page.id] = Fold(copy.page, reason, original.page)
            else:
                originals.add(copy)
        return folds

    def apply(self, folds: Mapping[int, Fold]) -> None:
        """Stores what `find` has just returned under the site's lock."""
        relabelled = [key for key, old in self._earlier.items() if old.filter_values != self._traits[key].filter_values]
        if relabelled:
            folding.compare_duplicates_of_again(self._connection, page_ids=relabelled)
        SQL.forget_sketches(self._connection, page_ids=list(self._documents))
        if self._run.site.near_duplicates:
            self._store_sketches([page_id for page_id in self._documents if page_id not in folds])
        if folds:
            self._mark(folds.values())

    def _indexed(self, page_ids: Collection[int]) -> dict[int, Traits]:
        site_id, is_near = self._run.site_id, self._run.site.near_duplicates
        rows = SQL.indexed(self._connection, page_ids=list(page_ids)).all() if page_ids else []
        return {row.page_id: Traits.of(row, row.tags, site_id, row.sketch if is_near else ()) for row in rows}

    def _sequences(self, page_id: int) -> set[str]:
        document = self._documents.get(page_id) or SQL.texts(self._connection, page_ids=[page_id]).first()
        return sequences_of(document.content) if document else set()

    def _rivals(self) -> set[int]:
        """The indexed pages that may be copies of the batch's."""
        parameters = {"site_id": self._run.site_id, "definite": _DEFINITE, "page_ids": list(self._documents)}
        rivals = set(SQL.same_text_or_twin(self._connection, **parameters).scalars())
        if keys := {key for traits in self._traits.values() for key in traits.keys}:
            holders = SQL.pages_with_keys(self._connection, **parameters, keys=records(keys)).all()
            self._pages_of_key = Counter(key for holder in holders for key in holder.keys)
            rivals.update(holder.id for holder in holders if holder.is_original)
        return rivals

    def _store_sketches(self, page_ids: list[int]) -> None:
        """Leaves out keys that enough pages have already, so that look-ups do not grow with the site."""
        sketches = []
        for page_id in page_ids:
            traits = self._traits[page_id]
            keys = [key for key in traits.keys if self._pages_of_key[key] < MAX_PAGES_OF_A_KEY]
            self._pages_of_key.update(keys)
            sketches.append({"page_id": page_id, "hashes": traits.sketch, "keys": keys})
        SQL.store_sketches(self._connection, sketches=records(sketches))

    def _mark(self, folds: Collection[Fold]) -> None:
        batch = self._documents
        texts = SQL.texts(self._connection, page_ids=[fold.page.id for fold in folds if fold.page.id in batch])
        changed = {row.page_id for row in texts if row.content != batch[row.page_id].content}

        def loses_nothing(fold: Fold) -> bool:
            """Whether its text stays searchable. If so, its document goes at once, without the deletion brake."""
            if fold.page.is_twin_of(fold.original):
                return True
            original_is_new = fold.original.id in batch and fold.original.id not in self._earlier
            return (fold.reason is Reason.DUPLICATE or original_is_new) and fold.page.id not in changed

        pairs = [
            {
                "id": fold.page.id,
                "reason": fold.reason,
                "original_id": fold.original.id,
                "goes_now": loses_nothing(fold),
            }
            for fold in folds
        ]
        folding.mark_duplicates(self._connection, pairs=records(pairs), batch=list(batch))
        heirs = {fold.page.id: fold.original.id for fold in folds if fold.page.is_twin_of(fold.original)}
        pass_tags_on(self._connection, heirs)


def reopen_outranked_folds(worker: Worker) -> None:
    """Marks the duplicates that now outrank their originals. The report stage then has them loaded again.

    A rank can change although neither page has, for example through a third page's canonical link.
    """
    run, last_id = worker.run, 0
    while True:
        with run.engine.connect() as connection:
            pairs = SQL.next_folds(
                connection,
                site_id=run.site_id,
                crawl_id=run.crawl_id,
                knows_start_urls=bool(run.site.start_urls),
                after=last_id,
                limit=CHUNK_SIZE,
            ).all()
            if not pairs:
                return
            pages = ranked_pages(connection, run, {page_id for pair in pairs for page_id in pair})
        if better := [pair.id for pair in pairs if _outranks(pages[pair.id], pages[pair.original_id])]:
            with worker.transaction() as connection:
                folding.compare_again(connection, page_ids=better)
        last_id = pairs[-1].id


def _outranks(duplicate: RankedPage, original: RankedPage) -> bool:
    """A failing original keeps its document, since the failure may pass, unless the site has moved to its twin."""
    has_moved = original.is_failing and not original.is_on_a_start_origin and duplicate.is_twin_of(original)
    return has_moved or duplicate.rank < original.rank


def pass_tags_on(connection: Connection, heirs: Mapping[int, int]) -> None:
    """Gives each page's tags to the twin that has taken its place."""
    folding.pass_tags_on(connection, page_ids=list(heirs), heir_ids=list(heirs.values()))
