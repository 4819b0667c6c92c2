"""The built package, in an environment that cannot see the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support.command import PATIENCE_SECONDS, write_sites

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    [path] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"])
    return path


@pytest.fixture
def installed(wheel, tmp_path):
    """The programs of a new environment. It borrows this one's libraries, but not the hook that finds the checkout."""
    folder = tmp_path / "environment"
    venv.create(folder, symlinks=True)
    install = [Path(sys.executable).with_name("uv"), "pip", "install", "--offline", "--no-deps", "--no-cache"]
    subprocess.run([*install, "--python", folder / "bin/python", wheel], check=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))  # Python reads no .pth file in there.
    for hook in Path(sysconfig.get_path("purelib")).glob("sitedex_libmagic.pth"):
        (packages / hook.name).symlink_to(hook)
    return folder / "bin"


def test_it_holds_every_file_of_the_package_and_the_dags(wheel):
    def files(folder, place):
        paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {f"{place}/{path.relative_to(folder)}" for path in paths if not path.name.startswith(".")}

    packed = {name for name in ZipFile(wheel).namelist() if name.startswith("sitedex/")}
    assert packed == files(ROOT / "include/sitedex", "sitedex") | files(ROOT / "dags", "sitedex/dags")


def test_it_migrates_crawls_through_its_dag_and_offers_its_plugin(
    installed, website, empty_database_url, airflow_home, tmp_path, monkeypatch
):
    def run(program, *arguments):
        command = [installed / program, *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert result.returncode == 0, result.stderr
        return result.stdout

    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("SITEDEX_HOME", str(airflow_home))
    monkeypatch.setenv("SITEDEX_DATABASE_URL", empty_database_url)
    website.add("/", "The curlew calls.")
    write_sites(tmp_path, {"name": "packed", "start_urls": website.url()})
    paths = run("python", "-c", "import sitedex, sys; print(sitedex.__file__, *sys.path, sep='\\n')").splitlines()
    assert Path(paths[0]).is_relative_to(installed.parent)
    assert {str(ROOT), str(ROOT / "include")}.isdisjoint(paths)

    run("sitedex", "crawl")

    assert "sitedex_site_packed" in run("sitedex", "explain", website.url())
    assert website.url() in run("sitedex", "search", "curlew", "--format", "csv")
    [entry_points] = installed.parent.glob("lib/*/site-packages/sitedex-*/entry_points.txt")
    assert "[airflow.plugins]" in entry_points.read_text()
