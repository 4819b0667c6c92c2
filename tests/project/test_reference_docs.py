"""The reference pages list everything that the code has."""

import re
from pathlib import Path

from sitedex.config import CleanSettings, ExtractSettings, LoginSettings, Site
from sitedex.reasons import REFUSALS, Effect, Reason, reasons_with

ROOT = Path(__file__).parents[2]


def test_every_reason_is_listed_with_its_status_and_effect():
    rows = re.findall(r"^\| `(\w+)` \| (\w+) \| ([a-z ]+) \|", (ROOT / "docs/reasons.md").read_text(), re.MULTILINE)
    removes = dict.fromkeys(reasons_with(Effect.REMOVES), "yes") | dict.fromkeys(REFUSALS, "second time")
    assert rows == [(reason, reason.status, removes.get(reason, "no")) for reason in Reason]


def test_every_setting_is_listed():
    sections = {"extract": ExtractSettings, "clean": CleanSettings, "login": LoginSettings}
    keys = Site.model_fields.keys() - sections.keys()
    keys |= {f"{section}.{key}" for section, model in sections.items() for key in model.model_fields}
    first_cells = re.findall(r"^\|(.*?)\|", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert set(re.findall(r"`([a-z_.]+)`", " ".join(first_cells))) == keys


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
