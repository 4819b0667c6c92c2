"""A site's lists of regular expressions, such as `exclude`."""

import re
from functools import lru_cache


@lru_cache(32)
def compiled(patterns: tuple[str, ...]) -> tuple[re.Pattern[str], ...]:
    """Python itself keeps only 512 patterns, so it would compile a longer list again for each URL."""
    return tuple(map(re.compile, patterns))
