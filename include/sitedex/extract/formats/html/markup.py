"""What HTML's elements mean for a page's text."""

from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CODE = frozenset({"code", "kbd", "samp", "tt"})
STRUCK = frozenset({"del", "s", "strike"})
BLOCKS = HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "label"),
    *("legend", "li", "main", "menu", "nav", "ol", "p", "pre", "search", "section", "summary", "table", "td", "th"),
    *("tr", "ul"),
}
INVISIBLE = frozenset({
    *("-comment", "annotation", "audio", "canvas", "datalist", "iframe", "img", "input", "link", "meta", "noembed"),
    *("noframes", "rp", "rt", "script", "select", "source", "style", "svg", "template", "textarea", "title", "video"),
})  # fmt: skip
_MAX_SMALL_NODES = 40
_MAX_DIGITS = 9


def remove(nodes: list[LexborNode]) -> None:
    for node in nodes:
        if node.tag == "html":
            remove(list(node.iter()))
        else:
            node.decompose(recursive=False)


def outermost(nodes: list[LexborNode], body: LexborNode) -> list[LexborNode]:
    """Those of the nodes that are still in the body and lie in no other of them."""
    wanted = {node.mem_id for node in nodes}
    if body.parent and body.parent.mem_id in wanted:
        return [body]
    found, waiting = [], [body] if wanted else []
    while waiting:
        node = waiting.pop()
        if node.mem_id in wanted:
            found.append(node)
        else:
            waiting += reversed(list(node.iter()))
    return found


def element(beside: LexborNode, tag: str, attributes: dict[str, str] | None = None) -> LexborNode:
    """A new element for the page that `beside` is in."""
    node = beside.parser.create_node(tag)
    for name, value in (attributes or {}).items():
        node.attrs[name] = value
    return node


def prepend(parent: LexborNode, child: LexborNode) -> None:
    if parent.first_child is None:
        parent.insert_child(child, move=True)
    else:
        parent.first_child.insert_before(child, move=True)


def child_elements(node: LexborNode) -> list[LexborNode]:
    return [child for child in node.iter() if child.is_element_node]


def element_before(node: LexborNode) -> LexborNode | None:
    """Its previous sibling, if that is an element and no text stands between them."""
    sibling = node.prev
    while sibling is not None and (sibling.is_comment_node or sibling.is_empty_text_node):
        sibling = sibling.prev
    return sibling if sibling is not None and sibling.is_element_node else None


def element_after(node: LexborNode) -> LexborNode | None:
    sibling = node.next
    while sibling is not None and (sibling.is_comment_node or sibling.is_empty_text_node):
        sibling = sibling.next
    return sibling if sibling is not None and sibling.is_element_node else None


def is_small(node: LexborNode) -> bool:
    """Rules ask this before they read all of an element. Else nested elements would take quadratic time."""
    return next(islice(node.traverse(include_text=True), _MAX_SMALL_NODES, None), None) is None


def has_text(node: LexborNode) -> bool:
    """An element of many nodes is taken to have some."""
    for count, each in enumerate(node.traverse(include_text=True, skip_empty=True)):
        if count == _MAX_SMALL_NODES or (each.text_content or "").strip():
            return True
    return False


def visible_length(node: LexborNode) -> int:
    hidden = node.css("script, style, iframe")
    return len(node.text(strip=True)) - sum(len(each.text(strip=True)) for each in hidden)


def number(node: LexborNode, attribute: str) -> int:
    """The value of an attribute such as `colspan` or `start`, whose default is 1."""
    value = node.attrs.sget(attribute).strip()
    return int(value) if value.isdecimal() and len(value) <= _MAX_DIGITS else 1


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None and parent.is_element_node:
        yield (node := parent)
