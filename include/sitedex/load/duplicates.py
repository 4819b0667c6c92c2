"""One text, one document."""

from collections.abc import Mapping

from sqlalchemy import Connection

from sitedex.clean.cleaned import CleanDocument
from sitedex.load.sketches import are_nearly_equal, sketch_of, titles_agree
from sitedex.reasons import Effect, Reason, Rejected, reasons_with
from sitedex.store.queries import Queries, records
from sitedex.store.runs import Run

SQL = Queries(__file__)
_DEFINITE = reasons_with(Effect.REMOVES)


def fold_duplicates(connection: Connection, run: Run, documents: Mapping[int, CleanDocument]) -> dict[int, Rejected]:
    """Marks and returns the duplicates: of this batch, or of the index where the batch has a better URL."""
    exact = SQL.exact_duplicates(connection, site_id=run.site_id, page_ids=list(documents), definite=_DEFINITE).all()
    originals = {row.id: (Reason.DUPLICATE, row.original_id, row.original_url) for row in exact}
    if run.site.near_duplicates:
        SQL.forget_sketches(connection, page_ids=list(documents))
        for page_id in sorted(documents.keys() - originals.keys(), key=lambda page_id: len(documents[page_id].url)):
            if near := _near_original(connection, run, page_id, documents):
                originals[page_id] = (Reason.NEAR_DUPLICATE, *near)
    if originals:
        pairs = [{"id": page_id, "reason": each[0], "original_id": each[1]} for page_id, each in originals.items()]
        SQL.mark_duplicates(connection, pairs=records(pairs), batch=list(documents))
        SQL.pass_tags_on(connection, page_ids=list(originals))
    return {page_id: Rejected(reason, f"of {url}") for page_id, (reason, _, url) in originals.items()}


def _near_original(
    connection: Connection, run: Run, page_id: int, documents: Mapping[int, CleanDocument]
) -> tuple[int, str] | None:
    """The first page with nearly this text. If there is none, this page is remembered as one."""
    document = documents[page_id]
    sketch = sketch_of(document.content)
    candidates = SQL.pages_with_a_like_sketch(
        connection, site_id=run.site_id, hashes=sketch, page_ids=list(documents), definite=_DEFINITE
    )
    for other in candidates.all():
        title = documents[other.id].title if other.id in documents else other.title
        if are_nearly_equal(sketch, other.hashes) and titles_agree(document.title, title):
            return other.id, other.url
    SQL.store_sketch(connection, page_id=page_id, hashes=sketch)
    return None
