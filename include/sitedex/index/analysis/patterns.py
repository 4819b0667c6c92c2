"""The regular expressions that say where words begin and end. They are defined once, in sql/10_words.sql."""

import re
from functools import cache
from pathlib import Path

_SOURCE = Path(__file__).parent / "sql" / "10_words.sql"


@cache
def pattern(name: str) -> str:
    """The text that the SQL function `sitedex.<name>()` returns, for the functions that return only a literal."""
    definition = re.search(rf"function sitedex\.{name}\(\)[^$]*\$\$(.*?)\$\$;", _SOURCE.read_text("utf-8"), re.DOTALL)
    assert definition, name
    parts = re.findall(r"'([^']*)'|sitedex\.(\w+)\(\)", definition[1])
    return "".join(literal or pattern(function) for literal, function in parts)
