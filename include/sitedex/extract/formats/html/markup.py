"""What HTML's elements mean for a page's text."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CODE = frozenset({"code", "kbd", "samp", "tt"})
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
_PERMALINK_SIGNS = frozenset("¶§#\N{LINK SYMBOL}\N{ZERO WIDTH SPACE}")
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
    found, waiting = [], [body]
    while waiting:
        node = waiting.pop()
        if node.mem_id in wanted:
            found.append(node)
        else:
            waiting += reversed(list(node.iter()))
    return found


def is_permalink(link: LexborNode) -> bool:
    return link.attrs.sget("href").startswith("#") and link.text(strip=True) in _PERMALINK_SIGNS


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
