"""Writes a formula of Word's on one line, as in x^2 = (a+b)/2. Its letters alone would read as another value."""

import re

from sitedex.extract.formats.office.docx_labels import value_of
from sitedex.extract.formats.safe_xml import Element, local_name

_ONE_TERM = re.compile(r"[\d.]*|\w|\([^()]*\)")


def linear_form(element: Element) -> str:
    name = local_name(element.tag)
    if name == "t":
        return element.text or ""
    if name in ("del", "moveFrom"):
        return ""
    parts = [(local_name(child.tag), linear_form(child)) for child in element]
    named = dict(parts)
    if name == "f":
        return f" {_term(named.get('num', ''))}/{_term(named.get('den', ''))} "
    if name == "rad":
        base = _term(named.get("e", ""))
        return f"{base}^(1/{_term(named['deg'])})" if named.get("deg") else f"√{base}"
    if name == "d":
        inside = (value_of(element, "dPr/sepChr") or "|").join(text for kind, text in parts if kind == "e")
        return f"{value_of(element, 'dPr/begChr') or '('}{inside}{value_of(element, 'dPr/endChr') or ')'}"
    separator = {"m": "; ", "eqArr": "; ", "oMathPara": "; ", "mr": ", ", "func": " "}.get(name, "")
    operator = (value_of(element, "naryPr/chr") or "∫") if name == "nary" else ""
    text = operator + separator.join(_placed(kind, text, name) for kind, text in parts if text)
    return f"{text} " if name.startswith("sS") else text  # So that what follows a power does not join it.


def _placed(kind: str, text: str, whole: str) -> str:
    if kind in ("sup", "sub", "lim"):
        return ("^" if kind == "sup" or whole == "limUpp" else "_") + _term(text)
    return f" {text}" if whole == "nary" else text


def _term(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
