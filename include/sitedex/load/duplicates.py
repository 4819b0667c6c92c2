"""Folds duplicate pages: of several copies, only the best-ranked keeps a document."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row

from sitedex.index.entry import CleanDocument
from sitedex.load.originals import Copy, Originals, best_first, filter_values
from sitedex.load.ranking import RankedPage, ranked_pages
from sitedex.load.sketches import sketch_of
from sitedex.reasons import Effect, Reason, Rejected, reasons_with
from sitedex.store.queries import Queries, records
from sitedex.store.runs import Run
from sitedex.store.transitions import folding
from sitedex.store.workers import Worker

SQL = Queries(__file__)
CHUNK_SIZE = 2000
_DEFINITE = reasons_with(Effect.REMOVES)


class _Fold(NamedTuple):
    page: RankedPage
    reason: Reason
    original: RankedPage


def fold_duplicates(connection: Connection, run: Run, documents: Mapping[int, CleanDocument]) -> dict[int, Rejected]:
    """Marks and returns the duplicates. An indexed page becomes one if the batch has a better-ranked copy of it."""
    if not run.site.fold_duplicates:
        return {}
    SQL.forget_sketches(connection, page_ids=list(documents))
    sketches = {key: sketch_of(each.content) for key, each in documents.items()} if run.site.near_duplicates else {}
    page_ids = documents.keys() | _rivals(connection, run, list(documents), sketches)
    indexed = {row.page_id: row for row in SQL.indexed(connection, page_ids=list(page_ids))}
    copies = []
    for page in ranked_pages(connection, run, page_ids).values():
        document = documents.get(page.id) or indexed[page.id]
        sketch = sketches.get(page.id, ()) if page.id in documents or not sketches else indexed[page.id].sketch
        copies.append(Copy(page, document.title, filter_values(document), sketch))
    folds = _choose(copies)

    relabelled = [key for key, new in documents.items() if key in indexed and _is_relabelled(indexed[key], new)]
    folding.compare_duplicates_of_again(connection, page_ids=relabelled)
    kept = [{"page_id": key, "hashes": sketch} for key, sketch in sketches.items() if key not in folds]
    SQL.store_sketch.for_each(connection, kept)
    if folds:
        _mark(connection, list(folds.values()), documents, indexed)
    return {key: Rejected(fold.reason, f"of {fold.original.url}") for key, fold in folds.items()}


def reopen_outranked_folds(worker: Worker) -> None:
    """Marks the duplicates that now outrank their originals. The report stage then has them loaded again.

    A rank can change although neither page has, for example through a third page's canonical link.
    """
    run, last_id = worker.run, 0
    while True:
        with worker.transaction() as connection:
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
            better = [pair.id for pair in pairs if _outranks(pages[pair.id], pages[pair.original_id])]
            folding.compare_again(connection, page_ids=better)
        last_id = pairs[-1].id


def _outranks(duplicate: RankedPage, original: RankedPage) -> bool:
    """A failing original keeps its document, since the failure may pass, unless the site has moved to its twin."""
    has_moved = original.is_failing and not original.is_on_a_start_origin and duplicate.is_twin_of(original)
    return has_moved or duplicate.rank < original.rank


def _rivals(connection: Connection, run: Run, page_ids: list[int], sketches: Mapping[int, list[int]]) -> set[int]:
    """The pages with a document that may be copies of these."""
    parameters = {"site_id": run.site_id, "definite": _DEFINITE}
    rivals = set(SQL.same_text_or_twin(connection, **parameters, page_ids=page_ids).scalars())
    for sketch in sketches.values():
        rivals.update(SQL.pages_with_a_like_sketch(connection, **parameters, hashes=sketch).scalars())
    return rivals


def _choose(copies: Sequence[Copy]) -> dict[int, _Fold]:
    originals, folds = Originals(), {}
    for copy in sorted(copies, key=best_first):
        if match := originals.match(copy):
            reason, original = match
            folds[copy.page.id] = _Fold(copy.page, reason, original.page)
        else:
            originals.add(copy)
    return folds


def _is_relabelled(old: Row[Any], new: CleanDocument) -> bool:
    return filter_values(old) != filter_values(new)


def _mark(
    connection: Connection, folds: list[_Fold], batch: Mapping[int, CleanDocument], indexed: Mapping[int, Row[Any]]
) -> None:
    reloaded = [fold.page.id for fold in folds if fold.page.id in batch]
    changed = {
        row.page_id for row in SQL.texts(connection, page_ids=reloaded) if row.content != batch[row.page_id].content
    }

    def loses_nothing(fold: _Fold) -> bool:
        """Whether its text stays searchable, so that its document can go at once, without the deletion brake."""
        if fold.page.is_twin_of(fold.original):
            return True
        is_replaced = fold.reason is Reason.DUPLICATE or fold.original.id not in indexed
        return is_replaced and fold.page.id not in changed

    pairs = [
        {"id": fold.page.id, "reason": fold.reason, "original_id": fold.original.id, "goes_now": loses_nothing(fold)}
        for fold in folds
    ]
    folding.mark_duplicates(connection, pairs=records(pairs), batch=list(batch))
    pass_tags_on(connection, {fold.page.id: fold.original.id for fold in folds if fold.page.is_twin_of(fold.original)})


def pass_tags_on(connection: Connection, heirs: Mapping[int, int]) -> None:
    """Gives each page's tags to the twin that has taken its place."""
    folding.pass_tags_on(connection, page_ids=list(heirs), heir_ids=list(heirs.values()))
