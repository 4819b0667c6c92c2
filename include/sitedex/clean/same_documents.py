"""Settles the pages whose cleaning gave what is in the index already, so that nothing is staged or written for them."""

from collections.abc import Mapping

from msgspec import json
from sqlalchemy import Connection

from sitedex import clean, rule_versions
from sitedex.config import Site
from sitedex.digests import number_of
from sitedex.index.entry import CleanDocument
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import progress


def load_digest(cleaned: CleanDocument, site: Site, text_hash: str | None) -> int:
    """Covers all that decides what load writes: the document, the code that indexes it, and how copies are found."""
    folding = [text_hash, site.fold_duplicates, site.near_duplicates, site.start_origins]
    return number_of(json.encode([cleaned, clean.RULES_VERSION, folding]))


def settle_same_documents(worker: Worker, connection: Connection, digests: Mapping[int, int]) -> set[int]:
    """`digests` has the load digest of each page. Returns the pages that need no load."""
    run = worker.run
    same = progress.confirm_documents(
        connection,
        page_ids=list(digests),
        digests=list(digests.values()),
        crawl_id=run.crawl_id,
        rules=rule_versions.clean_rules(run.site),
        extract_rules=rule_versions.current_extract_rules(run.site),
        rules_version=rule_versions.extract_version(),
    )
    page_ids = set(same.scalars())
    worker.counts["unchanged"] += len(page_ids)
    return page_ids
