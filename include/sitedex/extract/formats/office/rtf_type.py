"""anydoc tells no font and no size. This follows them through RTF, and writes what they mean into the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sitedex.extract.formats.office.anydoc_items import type_note
from sitedex.extract.formats.office.inline import position_of
from sitedex.extract.formats.office.symbols import shown, symbol_font

_FONT = re.compile(r"\\f(\d{1,9})(?:\\[a-z]+-?\d* ?|\s|\{\\\*[^{}]*\})*+([^\\{};]*)")
# Word writes a symbol that was picked from its list as a field without a result.
_SYMBOL_FIELD = re.compile(
    r'\{\\field\s*\{\\\*\\fldinst[^"]{0,500}?SYMBOL (\d{2,3}) \\\\f "([^"]{1,40})"[^{}]*\}+\s*\{\\fldrslt[^{}]*\}\}'
)
# A check box or a drop-down list whose result has no text.
_FORM_FIELD = re.compile(
    r"\{\\field(?=(?:(?!\\fldrslt|\\field).){0,3000}?\\fftype([12])(?!\d)"
    r"((?:(?!\\fldrslt).){0,5000})\\fldrslt(?:\\[a-z]+\d*|[\s{])*+\})",
    re.DOTALL,
)
_CHOICE = re.compile(r"\\ffl(?![a-z]) ?((?:\\.|[^\\{}])*)\}")
# A group that begins with \label is one of rtf_labels.
_TOKEN = re.compile(
    r"(?P<open>\{(?P<unseen>\s*\\(?:\*(?!\s*\\(?:footnote|shpinst))|label(?![a-z])))?)|(?P<close>\})"
    r"|\\(?P<word>b|fs?|up|dn|uc|plain|par|cell)(?![a-z])(?P<number>\d{0,9}) ?"
    r"|\\u(?P<code>-?\d{1,5}) ?|\\'(?P<byte>[0-9a-fA-F]{2})|\\[a-z]+-?\d* ?|\\[^{}\\]|(?P<text>\\[{}\\]|[^{}\\\r\n]+)"
)
_SHIFTS = {"sup": r"\super ", "sub": r"\sub "}
_FALLBACK = re.compile(r"[\r\n]*(?:\\'..|[^{}\\])")


class _State(NamedTuple):
    font: str = ""  # Of symbols.
    half_points: int = 24
    is_bold: bool = False
    rise: int = 0  # In half points.
    fallbacks: int = 1  # The characters after one in Unicode, which are for older programs.
    is_unseen: bool = False  # No part of the paragraph's own words.


def with_type(rtf: str, font_table: str) -> str:
    """Symbols and the answers of forms become text, and a paragraph ends with a note of its type."""
    fonts = {int(number): symbol_font(name) for number, name in _FONT.findall(font_table)}
    rtf = _SYMBOL_FIELD.sub(lambda field: unicode_group(shown(chr(int(field[1])), symbol_font(field[2]))), rtf)
    rtf = _FORM_FIELD.sub(lambda field: _answer(field[1], field[2]) + field[0], rtf)
    return "".join(_parts(rtf, fonts))


def _answer(kind: str, settings: str) -> str:
    """Of a check box or a drop-down list. Its result is 25 while it has its default."""
    state = re.search(r"\\ffres(?!25)(\d\d?)", settings) or re.search(r"\\ffdefres(\d\d?)", settings)
    result = int(state[1]) if state else 0
    if kind == "1":
        return unicode_group("☒" if result else "☐")
    return f"{{{''.join(_CHOICE.findall(settings)[result : result + 1])}}}"


def _parts(rtf: str, fonts: dict[int, str]) -> Iterator[str]:
    stack = [_State()]
    types: set[_State] = set()  # Of the paragraph's words.
    position = copied = 0
    while token := _TOKEN.search(rtf, position):
        position, state = token.end(), stack[-1]
        if token["open"]:
            stack.append(state._replace(is_unseen=True) if token["unseen"] else state)
        elif token["close"]:
            stack = stack[:-1] or stack
        elif token["word"] in ("par", "cell"):
            if types and not state.is_unseen:
                yield rtf[copied : token.start()] + _note(types)
                copied, types = token.start(), set()
        elif token["word"]:
            stack[-1] = _changed(state, token["word"], token["number"], fonts)
        elif token.lastgroup:
            text = _text(token)
            position = _after_fallbacks(rtf, position, state.fallbacks if token["code"] else 0)
            if written := _rewritten(text, rtf[token.start() : position], state):
                yield rtf[copied : token.start()] + written
                copied = position
            elif not state.is_unseen and any(map(str.isalnum, text)):
                types.add(state)
    yield rtf[copied:]


def _rewritten(text: str, source: str, state: _State) -> str:
    """Empty if the source may stay."""
    shift = _SHIFTS.get(position_of(text, state.rise), "")
    if state.is_unseen or not (shift or state.font):
        return ""
    return f"{{{shift}{unicode_group(shown(text, state.font)) if state.font else source}}}"


def _after_fallbacks(rtf: str, position: int, count: int) -> int:
    for _ in range(count):
        position = fallback.end() if (fallback := _FALLBACK.match(rtf, position)) else position
    return position


def _changed(state: _State, word: str, number: str, fonts: dict[int, str]) -> _State:
    if word == "plain":
        return _State(fallbacks=state.fallbacks, is_unseen=state.is_unseen)
    if word == "b":
        return state._replace(is_bold=number != "0")
    value = int(number or 0)
    if word in ("up", "dn"):
        return state._replace(rise=int(number or 6) * (1 if word == "up" else -1))
    if word == "f":
        return state._replace(font=fonts.get(value, ""))
    return state._replace(half_points=value) if word == "fs" else state._replace(fallbacks=min(value, 4))


def _text(token: re.Match[str]) -> str:
    if token["code"]:
        return chr(int(token["code"]) % 0x10000)
    return chr(int(token["byte"], 16)) if token["byte"] else token["text"].removeprefix("\\")


def _note(types: set[_State]) -> str:
    size = min(each.half_points for each in types)
    return unicode_group(type_note(size, is_bold=all(each.is_bold for each in types)))


def unicode_group(text: str) -> str:
    units = memoryview(text.encode("utf-16", "surrogatepass")[2:]).cast("H")
    return r"{\uc0" + "".join(rf"\u{unit} " for unit in units) + "}"
