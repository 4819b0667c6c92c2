"""Impact tiers: the index files each term of a document under how much it can add to a score.

A search reads the high tiers first, and so finds the best documents without visiting them all.
"""

from functools import cache
from math import log2

_TOP_TIER = 31
_TIER_OF_ONE_OCCURRENCE = 9  # In a document of average length. sitedex.query_impacts() reverses this scale.
_TIERS_PER_DOUBLING = 3


def impacts(frequencies: dict[str, float], term_ids: dict[str, int], average_length: float) -> dict[int, float]:
    """The frequency under each index key, which is a term's id plus its tier."""
    relative_length = 0.25 + 0.75 * sum(frequencies.values()) / max(average_length, 1)  # BM25's, with b = 0.75.

    @cache
    def tier(frequency: float) -> int:
        steps = round(_TIERS_PER_DOUBLING * log2(frequency / relative_length))
        return min(max(_TIER_OF_ONE_OCCURRENCE + steps, 0), _TOP_TIER)

    return {term_ids[lexeme] + tier(frequency): frequency for lexeme, frequency in frequencies.items()}
