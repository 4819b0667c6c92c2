"""Adds a site to the text of a sites file, so that the file's comments and layout stay."""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

import yaml

from sitedex.errors import UsageError
from sitedex.inputs.buckets import names_a_store
from sitedex.urls import WEB_SCHEMES

_FOR_ANY_SITE = """\
# schedule: '0 3 * * *'        # When Airflow crawls it.
# exclude: ['/drafts/']        # Regular expressions for URLs to leave out.
"""
_FOR_A_WEBSITE = """\
# include: ['/(docs|blog)/']   # Replaces the scope, which is the folder of each start URL.
# delay: 0.1                   # Seconds between requests.
# render: auto                 # If its pages need JavaScript.
# conn_id: my_login            # The Airflow Connection that holds its credentials.
# respect_noindex: false       # If your own pages say noindex, as a wiki's new pages may.
"""
_FOR_A_FOLDER = """\
# base_url: https://example.org/files/   # Where people open its files.
"""
_FOR_A_BUCKET = """\
# conn_id: my_store            # The Airflow Connection of its store.
"""
_COMMENTS_AT_THE_END = re.compile(r"(?<=\n)(?:(?:#.*)?\r?\n)*\Z")


def add_site(path: Path, name: str, start_urls: Sequence[str]) -> None:
    """The file must be a valid sites file, or absent. It is replaced in one step."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        if target.exists() and not target.is_file():
            raise UsageError(f"{path} is no ordinary file")
        text = with_site(target.read_bytes().decode() if target.exists() else "", name, start_urls)
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)  # Before it is written, because the file may hold secrets.
        draft.write_bytes(text.encode())
        draft.replace(target)
    except UnicodeDecodeError:
        raise UsageError(f"{path}: save it as UTF-8 first") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be written ({error.strerror})") from None


def with_site(text: str, name: str, start_urls: Sequence[str]) -> str:
    site = {"name": name, "start_urls": list(start_urls)}
    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += newline
    start, end, addition = _edit(text, site, _entry(name, start_urls))
    edited = text[:start] + addition.replace("\n", newline) + text[end:]
    before = yaml.load(text, yaml.BaseLoader) or {}
    earlier = before["sites"] if isinstance(before.get("sites"), list) else []
    try:
        is_right = yaml.load(edited, yaml.BaseLoader) == before | {"sites": [*earlier, site]}
    except yaml.YAMLError:
        is_right = False
    if not is_right:
        raise UsageError(f"the layout of the sites file is unusual, so add this to `sites` by hand: {json.dumps(site)}")
    return edited


def _entry(name: str, start_urls: Sequence[str]) -> str:
    settings = yaml.safe_dump({"name": name, "start_urls": list(start_urls)}, default_flow_style=False)
    if any(url.startswith(WEB_SCHEMES) for url in start_urls):
        comments = _FOR_ANY_SITE + _FOR_A_WEBSITE
    else:
        comments = _FOR_ANY_SITE + _FOR_A_FOLDER + (_FOR_A_BUCKET if any(map(names_a_store, start_urls)) else "")
    return "- " + indent(settings.replace("\n- ", "\n  - ") + comments, "  ").lstrip()


def _edit(text: str, site: object, entry: str) -> tuple[int, int, str]:
    """The start and end of the text to replace, and what replaces it."""
    root = yaml.compose(text, yaml.BaseLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    key, sites = next(((key, value) for key, value in pairs if key.value == "sites"), (None, None))
    if key is None or sites is None:
        return len(text), len(text), "sites:\n" + indent(entry, "  ")
    if not (isinstance(sites, yaml.SequenceNode) and sites.value):
        line_end = text.index("\n", sites.end_mark.index) + 1
        comment = text[sites.end_mark.index : line_end].rstrip()
        return key.end_mark.index, line_end, f":{comment}\n" + indent(entry, "  ")
    if sites.flow_style:
        end = sites.value[-1].end_mark.index
        return end, end, f", {json.dumps(site)}"
    # A comment at the margin belongs to the key below it.
    comments = _COMMENTS_AT_THE_END.search(text[: sites.end_mark.index])
    end = comments.start() if comments and sites.end_mark.index < len(text) else sites.end_mark.index
    first_line = text[text.rfind("\n", 0, sites.value[0].start_mark.index) + 1 :]
    margin = len(first_line) - len(first_line.lstrip(" "))
    return end, end, indent(entry, " " * margin)
