"""Tells a panel that the reader can open, such as the answer to a question, from text that is meant to stay hidden."""

import re

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Box, Layout

_PANEL_NAME = re.compile(r"accordion|answer|collaps|disclosure|expand|faq|spoiler|admonition|tab-?(?:pane|content)")
_TITLE_TAGS = markup.HEADINGS | {"b", "button", "dt", "label", "strong", "summary"}
_OPENERS = "[aria-controls], [aria-expanded], [onclick], a[href^='#'], a[href^='javascript:']"
_COMMAND = re.compile(r"\b(?:show|hide|more|less|menu|toggle|expand|collapse|open|close)\b", re.IGNORECASE)
_QUESTION_MARKS = "?", "\N{FULLWIDTH QUESTION MARK}", "\N{ARABIC QUESTION MARK}"
_BLOCKS_TO_JUDGE_BY = 20


def is_panel(box: Box, layout: Layout) -> bool:
    """For a box that is hidden, or named like a menu that drops down. A menu is mostly links."""
    node = box.node
    if not (box.tag == "details" or _is_marked(node) or _is_title(markup.element_before(node))):
        return False
    blocks = layout.blocks[box.start : min(box.end, box.start + _BLOCKS_TO_JUDGE_BY)]
    linked = sum([len(text) for block in blocks for text, href, _ in block.runs if href])
    return linked < sum([len(block.text) for block in blocks]) / 2


def is_panel_title(text: str, button: Box) -> bool:
    """Whether a button's text is a question or a title, as against a command."""
    if text.endswith(_QUESTION_MARKS):
        return True
    attributes = button.node.attributes
    opens_a_panel = "aria-expanded" in attributes or _PANEL_NAME.search((attributes.get("class") or "").lower())
    return bool(opens_a_panel) and "aria-haspopup" not in attributes and not _COMMAND.search(text)


def _is_marked(node: LexborNode) -> bool:
    get = node.attrs.get
    if (
        get("role") == "tabpanel"
        or (get("role") == "region" and get("aria-labelledby"))
        or get("hidden") == "until-found"
    ):
        return True
    parent_class = node.parent.attrs.sget("class") if node.parent is not None else ""
    return bool(_PANEL_NAME.search(f"{node.attrs.sget('class')} {node.id} {parent_class}".lower()))


def _is_title(node: LexborNode | None) -> bool:
    """Whether a click on this element may open the one after it."""
    if node is None or not markup.is_small(node) or not (text := node.text(strip=True)):
        return False
    if node.tag in _TITLE_TAGS or text.endswith(_QUESTION_MARKS):
        return True
    return node.css_first(_OPENERS) is not None
