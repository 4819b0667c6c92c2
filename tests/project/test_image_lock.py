"""The image gets only pinned packages. After a change to pyproject.toml, run `make requirements`."""

import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.deployment import ROOT

LOCK, BROWSER_LOCK = "requirements-image.txt", "requirements-browser.txt"
DOCKERFILE = (ROOT / "Dockerfile").read_text()
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
AIRFLOW, PYTHON = re.match(r"FROM apache/airflow:slim-(.+)-python(.+)", DOCKERFILE).groups()


def pins(lock=LOCK):
    image = {"python_version": PYTHON, "python_full_version": f"{PYTHON}.99", "sys_platform": "linux"}
    lines = [Requirement(line) for line in (ROOT / lock).read_text().splitlines() if not line.startswith("#")]
    return {
        line.name: str(line.specifier).removeprefix("==")
        for line in lines
        if not line.marker or line.marker.evaluate(image)
    }


def needs(lines):
    for need in map(Requirement, lines):
        if need.name == "sitedex":
            for extra in need.extras:
                yield from needs(PYPROJECT["project"]["optional-dependencies"][extra])
        else:
            yield need


def test_the_lock_has_all_that_builds_and_runs_the_package():
    pinned = pins()
    for need in needs(
        [*PYPROJECT["build-system"]["requires"], *PYPROJECT["project"]["dependencies"], "sitedex[image,serve]"]
    ):
        assert pinned[canonicalize_name(need.name)] in need.specifier, need


def test_the_lock_keeps_the_base_images_airflow():
    assert pins()["apache-airflow"] == AIRFLOW


def test_the_celery_extra_refuses_the_release_that_breaks_its_provider():
    [celery] = [need for need in needs(["sitedex[celery]"]) if need.name == "celery"]
    assert "5.7.0" not in celery.specifier


def test_the_dockerfile_downloads_nothing_but_the_locks():
    downloads = [line for line in re.findall("pip install .*", DOCKERFILE) if "--no-index" not in line]
    assert downloads == [f"pip install --no-cache-dir --requirement /tmp/{lock}" for lock in (LOCK, BROWSER_LOCK)]


def test_the_browsers_lock_adds_playwright_and_changes_nothing_else():
    image, browser = pins(), pins(BROWSER_LOCK)
    assert all(browser[need.name] in need.specifier for need in needs(["sitedex[browser]"]))
    assert {name: version for name, version in browser.items() if image.get(name, version) != version} == {}


def test_what_the_dockerfile_copies_is_in_the_build_context():
    copied = set(re.findall(r"^COPY (?:--\S+ )?(\w\S*)", DOCKERFILE, re.MULTILINE))
    assert LOCK in copied
    assert copied <= set(re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
