"""How many cores a task fills by default."""

from functools import cache

_MOST = 16  # One task cannot feed more parsers than this.


@cache
def usable_cores() -> int:
    """It honours the CPU affinity and a container's quota."""
    from loky import cpu_count  # Parsers import the settings, and never need this.

    return min(int(cpu_count()), _MOST)
