"""Takes the texts of buttons and other controls out of the main text."""

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Block, Box
from sitedex.extract.formats.html.main_text.panels import is_panel_title

_MAX_CONTROL_LENGTH = 80
_MAX_WRAPPERS = 3
_NOTICE_ROLES = "status", "tooltip"
_CONTROL_CLASSES = frozenset({"btn", "button", "screen-reader-text", "sr-only", "visually-hidden", "visuallyhidden"})


def without_buttons(blocks: list[Block]) -> list[Block]:
    return [
        block for block in blocks if block.box.tag != "button" or block.heading or is_panel_title(block.text, block.box)
    ]


def without_controls(blocks: list[Block]) -> list[Block]:
    """For a page that has clutter, such as a shop's. There, labels and links that look like buttons go too."""
    return [block for block in blocks if len(block.text) > _MAX_CONTROL_LENGTH or not _is_control(block)] or blocks


def _is_control(block: Block) -> bool:
    if block.frames and block.frames[-1].tag != "li":
        return False
    box: Box | None = block.box
    for _ in range(_MAX_WRAPPERS):
        if box is None:
            break
        if box.tag in ("button", "label"):
            is_task = markup.is_small(box.node) and box.node.css_first("input[type=checkbox][disabled]")
            return not (is_task or is_panel_title(block.text, box))
        box = box.parent
    node = block.box.node
    if node.attrs.get("role") in _NOTICE_ROLES or _is_styled_as_a_control(node):
        return True
    child = next(node.iter(), None)
    return child is not None and _is_styled_as_a_control(child) and child.text().split() == block.text.split()


def _is_styled_as_a_control(node: LexborNode) -> bool:
    return node.is_element_node and not _CONTROL_CLASSES.isdisjoint(node.attrs.sget("class").split())
