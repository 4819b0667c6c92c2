"""The regular expressions that say where words begin and end. sql/01_patterns.toml explains them."""

from pathlib import Path

from sitedex.store.constants import read_constants

PATTERNS: dict[str, str] = read_constants(Path(__file__).parent / "sql" / "01_patterns.toml")
