"""A managed Airflow forces its constraints on every install, so no dependency may ask for more than they give."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.deployment import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXEMPT_EXTRAS = "dev", "bench", "embeddings"  # docs/deployment.md tells why the last is.


@pytest.mark.parametrize("release", ["3.2.1", "3.3.1"])
def test_each_dependency_admits_the_version_that_airflow_pins(release):
    lines = (ROOT / f"tests/managed/constraints/{release}.txt").read_text().splitlines()
    pins = {pin.name: str(pin.specifier).removeprefix("==") for pin in map(Requirement, lines[1:])}
    extras = [lines for name, lines in PROJECT["optional-dependencies"].items() if name not in EXEMPT_EXTRAS]
    needs = [Requirement(line) for lines in (PROJECT["dependencies"], *extras) for line in lines]

    pinned = {
        str(need): pins[name] in need.specifier for need in needs if (name := canonicalize_name(need.name)) in pins
    }

    assert len(pinned) > 15
    assert [need for need, is_admitted in pinned.items() if not is_admitted] == []
