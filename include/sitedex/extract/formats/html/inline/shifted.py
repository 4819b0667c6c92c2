"""Writes raised and lowered text so that it does not run into its base: 10⁶, H₂O, 2^k, V_max and marsh[12]."""

import re

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup

_MINUS_SIGNS = "-\N{MINUS SIGN}\N{EN DASH}"
_SHIFTED = {
    "sup": dict(zip(f"0123456789+=()ni{_MINUS_SIGNS}", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁼⁽⁾ⁿⁱ⁻⁻⁻", strict=True)),
    "sub": dict(zip(f"0123456789+=(){_MINUS_SIGNS}", "₀₁₂₃₄₅₆₇₈₉₊₌₍₎₋₋₋", strict=True)),
}
_OPERATORS = {"sup": "^", "sub": "_"}
_RAISED_SIGNS = {"TM": "™", "SM": "℠", "o": "º"}
# A base and its raised ending, as in 1st, XIXe and Mme. They read correctly as one word.
_ABBREVIATION = re.compile(
    r"(?:\d\^(?:st|nd|rd|th|e|er|re|[eè]re|[eè]me|de|ste)s?|[IVX]\^(?:e|er|[eè]me)|\bM\^(?:me|lle|gr)s?|\b[DM]\^r)$"
)
_NOTE_NUMBER = re.compile(r"(\w{1,4})\)?")
_STARTS_A_VALUE = re.compile(rf"[\w(+{_MINUS_SIGNS[::-1]}]")
_MAX_LENGTH = 30  # A longer text is small print, not a power.


def shifted_text(node: LexborNode, before: str, href: str | None) -> tuple[str, str | None] | None:
    """The text of a <sup> or <sub> after the text `before`, and its link. None if it is ordinary text."""
    if not markup.is_small(node) or node.css_first("math, img, del, s") or len(node.text().strip()) > _MAX_LENGTH:
        return None
    if link := node.css_first("a[href]"):
        href = link.attrs.get("href")
    whole = _inner_text(node)
    text = whole.strip()
    if node.tag == "sup" and href and "#" in href and (number := _NOTE_NUMBER.fullmatch(text)):
        marked = f"[{number[1]}]"
    else:
        after = (node.next and node.next.text_content) or ""
        marked = _marked(node.tag or "", text, before[-3:], is_followed=after[:1].isalnum())
    return whole.replace(text, marked, 1), href


def _inner_text(node: LexborNode) -> str:
    text = ""
    for child in node.iter(include_text=True):
        if child.tag in _SHIFTED:
            text += _marked(child.tag, _inner_text(child).strip(), text, is_followed=child.next is not None)
        elif child.tag not in markup.INVISIBLE:
            text += " " if child.tag == "br" else child.text_content or _inner_text(child)
    return text


def _marked(tag: str, text: str, base: str, *, is_followed: bool) -> str:
    if tag == "sup" and text in _RAISED_SIGNS:
        return _RAISED_SIGNS[text]
    if all(sign in _SHIFTED[tag] for sign in text):
        return "".join([_SHIFTED[tag][sign] for sign in text])
    marked = _OPERATORS[tag] + text
    if not base[-1:].strip() or not _STARTS_A_VALUE.match(text) or _ABBREVIATION.search(base + marked):
        return text
    return marked if text.isalnum() and not is_followed else f"{_OPERATORS[tag]}({text})"
