"""Runs the examples in docs/search.md."""

import re
from pathlib import Path

from tests.support.search_index import ORIGIN, Index

MANUAL = (Path(__file__).parents[2] / "docs" / "search.md").read_text("utf-8")


def examples(language):
    found = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    assert found
    return found


def test_each_sql_example_finds_something(engine):
    index = Index(engine)
    index.add({"a": "Tidal energy"})
    for statement in "".join(examples("sql")).splitlines():
        assert index.sql(statement)[0][0], statement


def test_each_python_example_prints_the_hit(engine, database_url, capsys):
    Index(engine).add({"a": "Tidal energy"})
    for example in examples("python"):
        exec(example, {"url": database_url, "engine": engine})
        assert capsys.readouterr().out.startswith(ORIGIN + "a"), example
