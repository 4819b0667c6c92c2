import pytest

from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.fetch.sources.browser import installation
from sitedex.orchestration.preflight import check_requirements

SITE = Site(name="app", start_urls="https://example.org/", render="auto")


def test_the_first_task_tells_how_to_install_playwright_if_the_site_needs_it(monkeypatch):
    monkeypatch.setattr(installation, "find_spec", lambda _: None)
    check_requirements(SITE.model_copy(update={"render": "never"}))
    with pytest.raises(UsageError, match=r"pip install 'sitedex\[browser\]'"):
        check_requirements(SITE)


def test_the_first_task_tells_how_to_install_chromium(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with pytest.raises(UsageError, match=r"render needs Chromium: .*playwright install"):
        check_requirements(SITE)
