"""Writes a <math> element as TeX between dollar signs: the page's own TeX, or else a translation of the MathML."""

import re

from selectolax.lexbor import LexborNode

_OWN_TEX = "annotation[encoding*=tex i]:not([encoding^=text i])"
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}")  # MediaWiki adds it.
# A reader of Markdown that knows no formulas would take these for a tag, a link or a picture. TeX ignores the space.
_MARKDOWN_SYNTAX = re.compile(r"<(?=\S)|\](?=\()|!(?=\[)")
_SCRIPTS = {"msup": "^", "mover": "^", "msub": "_", "munder": "_", "msubsup": "_^", "munderover": "_^"}
_ACCENTS = {"¯": "bar", "‾": "bar", "―": "bar", "^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "˙": "dot"}
_ACCENTS |= {"\N{EN DASH}": "bar", "ˉ": "bar", "→": "vec", "\N{COMBINING RIGHT ARROW ABOVE}": "vec"}
_SEPARATORS = {"mtr": " & ", "mlabeledtr": " & ", "mtable": r" \\ "}
_UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom", "-comment"})
# The invisible signs are those of a function's application, a product, a list and a sum.
_TOKEN_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "{}%#&$"} | {"\u2061": " ", "\u2062": "", "\u2063": ",", "\u2064": " "}
)
_MAX_DEPTH = 50


def formula_text(math: LexborNode) -> str:
    own = math.css_first(_OWN_TEX)
    tex = (own and own.text()) or math.attrs.get("alttext") or math.attrs.get("data-latex") or _translated(math, 0)
    tex = " ".join(tex.split())
    if wrapped := _STYLE_WRAPPER.fullmatch(tex):
        tex = wrapped[1].strip()
    tex = _MARKDOWN_SYNTAX.sub(r"\g<0> ", tex).replace("`", "\N{LEFT SINGLE QUOTATION MARK}")
    dollars = "$$" if math.attrs.get("display") == "block" else "$"
    return tex and f"{dollars}{tex}{dollars}"


def _translated(node: LexborNode, depth: int) -> str:
    tag = node.tag or ""
    if tag in _UNSEEN:
        return ""
    children = list(node.iter())
    if not children or depth > _MAX_DEPTH:
        return token(tag, node.text())
    parts = [_translated(child, depth + 1) for child in children]
    if tag == "mfenced":
        return node.attrs.sget("open", "(") + ", ".join(parts) + node.attrs.sget("close", ")")
    if tag == "menclose" and "strike" in node.attrs.sget("notation"):
        return cancelled("".join(parts))
    return composed(tag, parts, has_line=node.attrs.get("linethickness") not in ("0", "0px"))


def composed(tag: str, parts: list[str], *, has_line: bool = True) -> str:
    """The TeX of a MathML element, from that of its children."""
    match tag, parts:
        case "mfrac", [above, below]:
            return f"\\{'frac' if has_line else 'binom'}{{{above}}}{{{below}}}"
        case "msqrt", _:
            return f"\\sqrt{{{''.join(parts)}}}"
        case "mroot", [base, degree]:
            return f"\\sqrt[{degree}]{{{base}}}"
        case "mover", [base, accent] if accent in _ACCENTS:
            return f"\\{_ACCENTS[accent]}{{{base}}}"
        case "munder", [base, line] if _ACCENTS.get(line) == "bar":
            return f"\\underline{{{base}}}"
        case _, [base, *scripts] if len(scripts) == len(_SCRIPTS.get(tag, "")) > 0:
            return _grouped(base) + scripts_of(_SCRIPTS[tag], scripts)
    joined = _SEPARATORS.get(tag, "").join(parts)
    return f"\\begin{{matrix}} {joined} \\end{{matrix}}" if tag == "mtable" else joined


def cancelled(tex: str) -> str:
    return f"\\cancel{{{tex}}}"


def scripts_of(operators: str, scripts: list[str]) -> str:
    return "".join(map(str.__add__, operators, map(_grouped, scripts))) + " "


def token(tag: str, text: str) -> str:
    text = text.translate(_TOKEN_SIGNS)
    if tag == "mtext" and text.strip():
        return f"\\text{{{text}}}"
    # Spaces keep a name such as "sin" a word of its own.
    return f" {text} " if tag == "mspace" or (len(text) > 1 and text.isalpha()) else text


def _grouped(tex: str) -> str:
    tex = tex.strip()
    return tex if len(tex) == 1 else f"{{{tex}}}"
