"""Tells whether two texts that touch in the markup are shown apart. Minified pages leave that to their style sheets."""

import re
from functools import cached_property
from itertools import islice

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup

_MAX_INLINE_DEPTH = 8
_PICTURES_AND_CONTROLS = frozenset({"img", "svg", "input", "select", "textarea", "picture", "video", "iframe"})
_FORMATTING = frozenset({"b", "strong", "i", "em", "u", "s", "mark", "ins", "del", "font", "abbr"})
_DISPLAY = re.compile(r"display\s*:\s*(?:(?:inline-)?(flex|grid)|(?:inline-)?block|table-cell|list-item)")
_LAST_CLASS = re.compile(r"\.([\w-]+)(\s*[\s>]\s*(?:[a-z]+|\*))?\s*(?:,|$)")
_MAX_RULE_LENGTH = 1000
# The classes that Tailwind and Bootstrap name after their value of `display`.
_BOX_CLASSES = frozenset({"block", "inline-block", "d-block", "d-inline-block"})
_ROW_CLASSES = frozenset({"flex", "inline-flex", "grid", "d-flex", "d-inline-flex", "d-grid"})


class Spacing:
    def __init__(self, root: LexborNode) -> None:
        self._root = root

    def parts(self, left: LexborNode, right: LexborNode) -> bool:
        """For two text nodes that follow each other in one block, with no white space between them."""
        before, after = left.text_content or "", right.text_content or ""
        closed, opened = _inline_ancestors(left), _inline_ancestors(right)
        while closed and opened and closed[-1].mem_id == opened[-1].mem_id:
            del closed[-1], opened[-1]
        first, second = (closed or [left])[-1], (opened or [right])[-1]
        if second.prev is not None and _is_picture(second.prev):
            return True
        if any(node.tag in ("sup", "sub") for node in closed + opened):  # Small print. Powers do not come here.
            return True
        if (len(before) == 1 and before.isalpha()) or (len(after) == 1 and after.isalpha()):
            return False  # A drop capital, or a word whose letters move one by one.
        if any(map(self._is_box, closed + opened)) or (first.parent is not None and self._is_row(first.parent)):
            return bool(closed or opened)
        return bool(closed and opened) and before[-1].isalnum() and _look_like_labels(first, second, before, after)

    def _is_box(self, node: LexborNode) -> bool:
        classes = node.attrs.sget("class").split()
        return bool(_DISPLAY.search(node.attrs.sget("style")) or (classes and not self._classes[0].isdisjoint(classes)))

    def _is_row(self, node: LexborNode) -> bool:
        """Whether each of its children is a box."""
        display, classes = _DISPLAY.search(node.attrs.sget("style")), node.attrs.sget("class").split()
        return bool((display and display[1]) or (classes and not self._classes[1].isdisjoint(classes)))

    @cached_property
    def _classes(self) -> tuple[set[str], set[str]]:
        """The classes of boxes and those of rows, by the page's own <style> elements."""
        boxes, rows = set(_BOX_CLASSES | _ROW_CLASSES), set(_ROW_CLASSES)
        css = "".join(style.text() for style in self._root.parser.tags("style"))
        for display in _DISPLAY.finditer(css):
            rule = css[max(display.start() - _MAX_RULE_LENGTH, 0) : display.start()]
            selectors = rule.rpartition("{")[0].rpartition("}")[2]
            for name, child in _LAST_CLASS.findall(selectors):
                if not child:
                    boxes.add(name)
                if child or display[1]:
                    rows.add(name)
        return boxes, rows


def _inline_ancestors(text: LexborNode) -> list[LexborNode]:
    found = []
    for node in islice(markup.ancestors(text), _MAX_INLINE_DEPTH):
        if node.tag in markup.BLOCKS:
            break
        found.append(node)
    return found


def _is_picture(node: LexborNode) -> bool:
    """An empty element with a class is an icon."""
    is_icon = node.tag in ("i", "span") and node.first_child is None and "class" in node.attrs
    return is_icon or node.tag in _PICTURES_AND_CONTROLS


def _look_like_labels(first: LexborNode, second: LexborNode, before: str, after: str) -> bool:
    """A guess for neighbouring elements whose style sheet is in another file."""
    if first.tag == second.tag == "a":
        return first.attrs.get("href") != second.attrs.get("href")
    if first.tag in _FORMATTING and second.tag in _FORMATTING:
        return False
    if (before[-1].islower() and after[0].isupper()) or before[-1].isdigit() != after[0].isdigit():
        return True
    # Word processors cut a paragraph into spans anywhere, even inside a word. Labels are whole, and alike.
    is_in_prose = any(node.tag == "p" or node.tag in markup.HEADINGS for node in islice(markup.ancestors(first), 2))
    name = first.attrs.get("class")
    return not is_in_prose and bool(name) and name == second.attrs.get("class")
