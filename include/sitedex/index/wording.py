"""A document's words in their order, for phrases and pairs. sql/16_wording.sql writes a query's words the same way.

Each lexeme becomes three bytes of its term's id. So a phrase is found by a plain substring search.
Each two neighbours also fall into a bucket. The index holds the buckets, and rules most documents out unread.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sitedex.index.entry import GAP, SearchTerms
from sitedex.index.postings import Numbers

_BUCKETS = 1 << 14  # More would rule out more documents, and make each load slower.


class Wording(NamedTuple):
    """The columns of `sitedex.index_entry` with these names."""

    wording: bytes
    passage_starts: Numbers
    own_length: int
    pairs: Numbers


def wording(terms: SearchTerms) -> Wording:
    gap = terms.ids_of(GAP)
    passages = [
        gap + ids if number and terms.passages[number].section != terms.passages[number - 1].section else ids
        for number, ids in enumerate(terms.passage_ids)
    ]
    # A heading is repeated, because it keeps the words that the text may lose to cleaning.
    page, headings = terms.page, [section.heading for section in terms.sections]
    others = (*headings, page.summary, page.margins, page.title, page.links)
    texts = [*passages, *(gap + terms.ids_of(text) for text in others)]
    starts = list(accumulate(map(len, texts), initial=0))
    ids = np.frombuffer(b"".join(texts), np.int64)
    return Wording(
        ids.astype(">i8").view(np.uint8).reshape(-1, 8)[:, 1:4].tobytes(),
        np.array(starts[: len(passages) + 1]),
        own_length=starts[-3],
        pairs=np.flatnonzero(np.bincount((ids[:-1] >> 5 ^ ids[1:] >> 7) % _BUCKETS)),
    )
