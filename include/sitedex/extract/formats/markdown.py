"""Markdown, with the front matter that static site generators use."""

import re
from html import escape
from typing import Any

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.finishing import LIMITS
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.plain import text_of
from sitedex.extract.formats.properties import Properties, describe

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def _formula(tex: str, options: dict[str, Any]) -> str:
    return f'<math alttext="{escape(tex)}" display="{"block" if options["display_mode"] else "inline"}"></math>'


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# With these options, the dollar signs of prices make no formula.
_MARKDOWN.use(
    dollarmath_plugin,
    allow_labels=False,
    allow_space=False,
    allow_digits=False,
    allow_blank_lines=False,
    double_inline=True,
    renderer=_formula,
)


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    properties, text = _split_front_matter(text_of(download))
    limit = LIMITS["content"]
    if len(text) > limit:
        document.truncation, document.is_cut = f"markup cut at {limit:,} characters", True
    prose = Prose(_MARKDOWN.render(text[:limit]), download.url)
    describe(document, properties, Properties(title=prose.title or ""))
    document.sections, document.headings, document.links = prose.sections, prose.headings, prose.links


def _split_front_matter(text: str) -> tuple[Properties, str]:
    """A block that is not a YAML mapping is ordinary text between two horizontal rules."""
    block = _FRONT_MATTER.match(text)
    try:
        matter = block and yaml.load(block[1], yaml.BaseLoader)  # It builds only strings, lists and mappings.
    except yaml.YAMLError:
        matter = None
    if not block or not isinstance(matter, dict):
        return Properties(), text
    fields = {key.lower(): value if isinstance(value, list) else [value] for key, value in matter.items()}

    def field(*names: str) -> str:
        return "; ".join(item for name in names for item in fields.get(name, []) if isinstance(item, str))

    properties = Properties(
        title=field("title"),
        description=field("description") or field("summary"),
        keywords=field("keywords", "tags"),
        author=field("author", "authors"),
        date=field("date"),
        language=field("lang"),
    )
    return properties, text[block.end() :]
