"""Puts <del>, <ins>, <sup> or <sub> around the text that only a style or a class marks so."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.restating.finder import Finder
from sitedex.platforms import platforms

_TAGS = {
    re.compile(r"line-through"): "del",
    re.compile(r"vertical-align: ?super"): "sup",
    re.compile(r"vertical-align: ?sub"): "sub",
}
_ANY_STYLE = re.compile("|".join(style.pattern for style in _TAGS))
_RULE_FOR_A_CLASS = re.compile(r"\s*(?:span)?\.([A-Za-z][\w-]*)\s*\{[^{]*", re.ASCII)
_MAX_RULE_LENGTH = 500
_MAX_CLASSES = 100


def restate_styles(finder: Finder) -> None:
    known = platforms().markup
    tags = dict.fromkeys(finder.known(known.added), "ins") | dict.fromkeys(finder.known(known.removed), "del")
    styled = [(node, value) for node in finder.styled if _ANY_STYLE.search(value := node.attrs.sget("style"))]
    css = "}".join([node.text() for node in finder.by_tag["style"]])
    for style, tag in _TAGS.items():
        selectors = [f".{name}" for name in islice(_classes_with(style, css), _MAX_CLASSES)]
        tags |= dict.fromkeys([*finder.known(selectors), *(node for node, value in styled if style.search(value))], tag)
    for node, tag in tags.items():
        if node.tag != tag and node.tag not in ("html", "body"):
            _wrap_children(node, tag)


def _classes_with(style: re.Pattern[str], css: str) -> Iterator[str]:
    """Only rules for a single class count. Word processors export their formatting so."""
    for found in style.finditer(css):
        rule = css[max(found.start() - _MAX_RULE_LENGTH, 0) : found.start()].rpartition("}")[2]
        if named := _RULE_FOR_A_CLASS.fullmatch(rule):
            yield named[1]


def _wrap_children(node: LexborNode, tag: str) -> None:
    wrapper = markup.element(node, tag)
    for child in list(node.iter(include_text=True)):
        wrapper.insert_child(child, move=True)
    node.insert_child(wrapper, move=True)
