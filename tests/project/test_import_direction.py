"""Imports run one way: cli, web and orchestration → stages → store → config."""

import ast
from pathlib import Path

import pytest

import sitedex

PACKAGE = Path(sitedex.__file__).parent
STAGES = ["discover", "fetch", "extract", "clean", "load", "report"]
SHELLS = ["cli", "local", "orchestration", "web"]
PARTS = sorted(path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists())


def imported_by(part):
    """Libraries by their top name, and parts of sitedex as sitedex.part. Imports inside functions count."""
    names = set()
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return {".".join(name.split(".")[: 2 if name.startswith("sitedex.") else 1]) for name in names}


def parts(names):
    return {f"sitedex.{name}" for name in names}


def test_the_scan_sees_imports():
    assert imported_by("pipeline") >= parts(STAGES)
    assert "airflow" in imported_by("local")


@pytest.mark.parametrize("part", [part for part in PARTS if part not in SHELLS])
def test_only_the_shells_know_of_airflow_or_of_each_other(part):
    assert not imported_by(part) & ({"airflow"} | parts(SHELLS))


@pytest.mark.parametrize("stage", STAGES)
def test_no_stage_imports_a_later_one(stage):
    assert not imported_by(stage) & parts([*STAGES[STAGES.index(stage) + 1 :], "pipeline"])


def test_the_store_and_the_settings_lie_beneath_the_stages():
    assert not imported_by("store") & parts([*STAGES, "search", "pipeline"])
    assert not imported_by("config") & parts([*STAGES, "search", "pipeline", "store"])
