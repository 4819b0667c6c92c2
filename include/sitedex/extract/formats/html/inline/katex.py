"""Reads a formula back from KaTeX's boxes, for the pages that have neither its MathML nor its TeX."""

import re
from collections import defaultdict

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.inline.tex import cancelled, composed, scripts_of, token

_DRAWN_SIGNS = {"mspace": " ", "newline": r" \\ ", "overline-line": "¯", "overlay": "→"}
_ARROWS = {"xMin": "←", "xMax": "→"}  # By the end of its picture that stays in view.
_SLASH = "\ue020"  # In KaTeX's font. It strikes the next sign through.
_LENGTH = re.compile(r"(?:top|height): ?(-?\d+(?:\.\d+)?)em")
_MAX_DEPTH = 100


def katex_tex(drawing: LexborNode) -> str:
    return _read(drawing, 0).replace(_SLASH, r"\not ").replace("∈/", "∉")


def _read(node: LexborNode, depth: int) -> str:
    if not node.is_element_node or depth > _MAX_DEPTH:
        return token("mi", node.text() or "")
    classes = _classes(node)
    if "transparent" in node.attrs.sget("style"):  # A phantom.
        return ""
    if signs := classes & _DRAWN_SIGNS.keys():
        return _DRAWN_SIGNS[max(signs)] + token("mi", node.text())
    if "text" in classes and not node.css_first(".vlist"):
        return token("mtext", node.text())
    if "mtable" in classes:
        return _matrix(node, depth)
    if rows := _rows(node):
        return _stack(node, classes, rows, depth)
    return "".join([_read(child, depth + 1) for child in node.iter(include_text=True)])


def _classes(node: LexborNode | None) -> set[str]:
    """Later versions begin some names with `katex-`."""
    return set(node.attrs.sget("class").replace("katex-", "").split()) if node and node.is_element_node else set()


def _rows(node: LexborNode) -> list[LexborNode]:
    """Of the stack that the node ends with. KaTeX draws whatever leaves the line as a stack, from the bottom up."""
    stack = node.last_child
    rows = stack.css_first(".vlist") if stack and "vlist-t" in _classes(stack) else None
    return markup.child_elements(rows) if rows else []


def _stack(node: LexborNode, classes: set[str], rows: list[LexborNode], depth: int) -> str:
    parts = [_read(row, depth + 1) for row in rows]
    if "mfrac" in classes:
        return composed("mfrac", [parts[-1], parts[0]], has_line=len(parts) > 2)
    if "msupsub" in classes:
        is_lowered = "vlist-t2" in _classes(node.last_child)  # It reaches below the line.
        return scripts_of("_^" if is_lowered else "^", parts)
    if "sqrt" in classes:
        degree = [_read(child, depth + 1) for child in node.iter() if "root" in _classes(child)]
        return composed("mroot" if degree else "msqrt", [parts[0], *degree])
    if len(rows) == 2 and not parts[1] and rows[1].css_first("svg > line, .sout, .katex-sout"):
        return cancelled(parts[0])
    # Limits and labels are in smaller type than their base.
    base = next((index for index, row in enumerate(rows) if "sizing" not in _classes(row.last_child)), 0)
    if "x-arrow" in classes:
        ends = (svg.attrs.sget("preserveAspectRatio")[:4] for svg in rows[base].css("svg"))
        parts[base] = "".join([_ARROWS.get(end, "") for end in ends])
    below, above = "".join(parts[:base]), "".join(parts[base + 1 :])
    if not parts[base]:  # The line or the brace under it.
        return above + (scripts_of("_", [below]) if below else "")
    tag = "m" + "under" * bool(below) + "over" * bool(above)
    return composed(tag, list(filter(None, [parts[base], below, above])))


def _matrix(node: LexborNode, depth: int) -> str:
    """It is drawn column by column. A cell's baseline is its `top` and the height of its strut."""
    rows: dict[float, list[str]] = defaultdict(list)
    for column in node.iter():
        for cell in _rows(column):
            styles = "".join([each.attrs.sget("style") for each in (cell, *markup.child_elements(cell)[:1])])
            rows[round(sum(map(float, _LENGTH.findall(styles))), 2)].append(_read(cell, depth + 1))
    return composed("mtable", [composed("mtr", rows[baseline]) for baseline in sorted(rows)])
