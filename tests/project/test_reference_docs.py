"""The reference pages list everything that the code has."""

import re
from pathlib import Path

import typer

from scripts import commands_page
from sitedex.cli.main import app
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


def test_the_page_of_commands_is_current():
    assert (ROOT / "docs/commands.md").read_text() == commands_page.page(), "run `make docs`"


def test_every_option_and_argument_has_help():
    root = typer.main.get_group(app)
    commands = commands_page.commands_in(root, typer.Context(root))
    assert [(each.info_name, one.name) for each in commands for one in each.command.params if not one.help] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


def test_links_between_pages_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
