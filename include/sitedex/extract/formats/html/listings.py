"""Reads the code of a <pre>."""

import re

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.inline.shifted import shifted_text

_LINES = "div", "tr", "li"
_CHANGES = ["del", "ins", "s", "strike"]
_SPECIAL = ", ".join([*_LINES, *_CHANGES, "br", "button", "script", "style", "svg", "sup", "sub"])
# Noncharacters, which no real text holds. They stand around removed and added text until the lines are known.
_REMOVED, _ADDED, _END = "\ufdd3", "\ufdd4", "\ufdd5"
_CHANGED_LINE = re.compile(rf"(\s*)([{_REMOVED}{_ADDED}])([^{_END}]*){_END}\s*")
_REMOVED_PART = re.compile(rf"{_REMOVED}([^{_REMOVED}{_END}]*){_END}")
_WITHOUT_MARKS = str.maketrans("", "", _REMOVED + _ADDED + _END)


def code_of(pre: LexborNode, *, is_struck: bool) -> str:
    """Highlighters end a line with <br>, or wrap it in an element, as often as they write a newline."""
    changes = []
    for node in reversed(pre.css(_SPECIAL)):
        if node.tag in _CHANGES:
            changes.append(node)
        elif node.tag in ("sup", "sub"):
            if shifted := shifted_text(node, node.prev.text()[-3:] if node.prev else "", None):
                node.replace_with(shifted[0])
        elif node.tag not in ("br", *_LINES):
            markup.remove([node])
        elif not node.text().endswith("\n") and not (node.tag != "br" and _is_before_newline(node)):
            node.insert_after("\n")
    for node in markup.outermost(changes, pre) if changes else ():
        node.replace_with(_marked(node.text(), _ADDED if node.tag == "ins" else _REMOVED))
    code = pre.text().rstrip().lstrip("\n")
    if is_struck:
        code = _marked(code, _REMOVED)
    return _as_diff(code) if changes or is_struck else code


def _is_before_newline(node: LexborNode) -> bool:
    return node.next is not None and (node.next.text_content or "").startswith("\n")


def _marked(text: str, mark: str) -> str:
    return "\n".join(
        f"{mark}{line}{_END}" if line.strip() else line for line in text.translate(_WITHOUT_MARKS).split("\n")
    )


def _as_diff(code: str) -> str:
    """A line that is removed or added as a whole begins with - or +. A removed part of a line stands between ~~."""
    signs, lines = [], []
    for line in code.split("\n"):
        change = _CHANGED_LINE.fullmatch(line)
        signs.append(("-" if change[2] == _REMOVED else "+") if change else " ")
        lines.append((line if change else _REMOVED_PART.sub(r"~~\1~~", line)).translate(_WITHOUT_MARKS))
    pairs = list(zip(signs, lines, strict=True))
    # In a list of YAML, the unchanged lines begin with a dash too.
    if all(not line.startswith("- ") if sign == " " else line.startswith(sign) for sign, line in pairs):
        return "\n".join(lines)
    return "\n".join(sign + line for sign, line in pairs) if set(signs) != {" "} else "\n".join(lines)
