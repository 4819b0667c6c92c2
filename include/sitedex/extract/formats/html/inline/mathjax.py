"""Reads a formula back from the HTML or the SVG of MathJax 3 and 4. Both name the MathML element of each part."""

import re
import unicodedata
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.inline.tex import composed, token

_TOKENS = "mi", "mn", "mo", "ms", "mtext", "mspace"
_CODE = re.compile(r"(?:^|\bmjx-c)(?!D[89A-F]..\b)([0-9A-F]{2,5})\b")  # But for surrogates.
_IS_LOWERED = re.compile(r"translate\([^,]*, ?-")
_MAX_DEPTH = 100


def mathjax_tex(drawing: LexborNode) -> str:
    return "".join([tex for _, tex in _parts(drawing, 0)])


def _parts(node: LexborNode, depth: int) -> Iterator[tuple[LexborNode, str]]:
    """The nearest MathML elements in the node, with their TeX. The boxes between them only place things."""
    for child in markup.child_elements(node) if depth < _MAX_DEPTH else ():
        name = child.attrs.get("data-mml-node") or (child.tag or "").removeprefix("mjx-")
        is_inner_box = node.tag == "mjx-box" and node.parent is not None and node.parent.tag == "mjx-munderover"
        if name in _TOKENS:
            yield child, token(name, _letters(child))
        elif (name.startswith("m") or name.lower() == "texatom") and not is_inner_box:
            yield child, _element(child, name, list(_parts(child, depth + 1)))
        elif name != "surd":
            yield from _parts(child, depth + 1)


def _element(node: LexborNode, name: str, drawn: list[tuple[LexborNode, str]]) -> str:
    """Puts the parts back into the order of MathML."""
    parts, boxes = [tex for _, tex in drawn], [child.tag for child in node.iter()]
    if name == "mphantom":
        return ""
    if boxes[:1] in (["mjx-over"], ["mjx-root"]):
        parts = parts[1:] + parts[:1]
    elif name in ("msqrt", "mroot") and node.tag == "g":
        parts = parts[:-1]  # The root's sign.
    elif name in ("msubsup", "munderover") and len(parts) == 3 and _is_index(drawn[2][0]):
        parts = [parts[0], parts[2], parts[1]]
    has_line = "rect" in boxes or any(box.tag == "mjx-frac" and "atop" not in box.attrs for box in node.iter())
    return composed(name, parts, has_line=has_line)


def _is_index(last: LexborNode) -> bool:
    """Beside their base, the power is drawn before the index."""
    is_beside = last.parent is not None and last.parent.tag == "mjx-script"
    return is_beside or bool(_IS_LOWERED.match(last.attrs.sget("transform")))


def _letters(node: LexborNode) -> str:
    """Each is named by its code, unless the font lacks it."""
    letters = ""
    for each in node.traverse():
        code = _CODE.search(each.attrs.get("data-c") or each.attrs.sget("class")) if each.is_element_node else None
        if code:
            letters += chr(int(code[1], 16))
        elif each.tag in ("text", "mjx-utext"):
            letters += each.text(deep=False)
    # Italics are letters of their own in Unicode.
    return "".join([unicodedata.normalize("NFKC", sign) if sign.isalnum() else sign for sign in letters])
