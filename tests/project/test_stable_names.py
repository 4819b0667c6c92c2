"""The names of docs/python.md can be imported, and include all that the DAG files and the docs' examples import."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = re.findall(r"^\| `(sitedex[\w.]*)` \|(.*?)\|", (ROOT / "docs/python.md").read_text(), re.MULTILINE)
STABLE_NAMES = {f"{module}.{name}" for module, names in ROWS for name in re.findall(r"`([\w.]+)`", names)}


def names_used_in(source):
    """The full name of each use of something that the source imports from sitedex."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sitedex")
        for alias in node.names
    }
    attributes = {
        f"{imported[node.value.id]}.{node.attr}"
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in imported
    }
    return (set(imported.values()) - {module for module, _ in ROWS}) | attributes


@pytest.mark.heavy
def test_each_listed_name_can_be_imported():
    # In another process, because importing Airflow changes this one's logging.
    code = "import pkgutil, sys; print(len(list(map(pkgutil.resolve_name, sys.argv[1:]))))"

    result = subprocess.run([sys.executable, "-c", code, *STABLE_NAMES], capture_output=True, text=True)

    assert result.stdout.split()[-1:] == [str(len(STABLE_NAMES))], result.stderr


def test_the_dag_files_and_the_examples_use_only_listed_names():
    sources = [path.read_text() for path in (ROOT / "dags").glob("*.py")]
    for page in (ROOT / "docs").glob("*.md"):
        sources += re.findall(r"```python\n(from .*?)```", page.read_text(), re.DOTALL)

    used = set().union(*map(names_used_in, sources))

    assert {"sitedex.orchestration.forms.add_form", "sitedex.search.client.Client"} <= used
    assert used - STABLE_NAMES == set()
