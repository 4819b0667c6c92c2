"""Constants that Python and SQL share. Each key of a TOML file in a folder `sql/` becomes a function of that name."""

import tomllib
from pathlib import Path
from string import Template
from typing import Any


def read_constants(path: Path) -> dict[str, Any]:
    """In a text, `${name}` stands for an earlier constant."""
    constants: dict[str, Any] = {}
    for name, value in tomllib.loads(path.read_text("utf-8")).items():
        constants[name] = Template(value).safe_substitute(constants) if isinstance(value, str) else value
    return constants


def as_functions(path: Path) -> str:
    """The planner replaces each call with its value, so a constant costs nothing when a query runs."""
    statements = []
    for name, value in read_constants(path).items():
        kind = "text" if isinstance(value, str) else "float8"
        statements.append(
            f"create or replace function sitedex.{name}() returns {kind}\n"
            f"language sql immutable parallel safe return $value${value}$value$::{kind};\n"
        )
    return "".join(statements)
