"""A Bloom filter of a document's pairs of neighbouring lexemes. It lets a phrase search skip most documents.

`sitedex.may_hold_pair` reads it. With a byte for each pair, it lets 3% of absent pairs through.
"""

from sitedex.index.entry import SearchTerms
from sitedex.index.impacts import term_ids

_SHIFTS = (0, 13, 26)  # Each makes another hash of a pair's number.


def word_pairs(terms: SearchTerms) -> bytes:
    import numpy as np  # Imported late, because it is slow and not every crawl loads.

    sequences = [*terms.page, *(text for section in terms.sections for text in (section.heading, section.body))]
    ids = np.fromiter(map(term_ids(terms.stemmer), " ".join(sequences).split()), np.int64)
    pairs = np.sort(ids[:-1] >> 5 ^ ids[1:] >> 7)
    bits = np.zeros(8 * (np.count_nonzero(np.diff(pairs)) + 1), bool)
    for shift in _SHIFTS:
        bits[(pairs >> shift) % len(bits)] = True
    return np.packbits(bits, bitorder="little").tobytes()
