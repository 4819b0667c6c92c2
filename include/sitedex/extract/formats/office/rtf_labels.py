"""Works out the labels of RTF's paragraphs. anydoc would count deleted ones, skip those in cells and write 01 as 1."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from sitedex.extract.formats.office.flow import INDENT, LABEL_END
from sitedex.extract.formats.office.numbering import Counter, Level, WordList, word_level
from sitedex.extract.formats.office.rtf_type import unicode_group

_LEVEL_TEXT = re.compile(r"\\leveltext(?:\\leveltemplateid-?\d+|\s)*\\'..((?:\\.|[^\\{}])*?);?\s*\}", re.DOTALL)
_PLACEHOLDER = re.compile(r"\\'0([0-8])")
_WORDS = "(?:ls|ilvl|pard|par|sect|cell|nestcell|row|nestrow|plain|deleted|v)(?![a-z])"
_TOKEN = re.compile(
    r"(?P<open>\{\s*(?:(?P<shown>\\(?:listtext|pntext)(?![a-z]))|(?P<unseen>\\footnote|\\\*(?!\s*\\(?:shpinst|nestt))))?)"
    rf"|(?P<close>\}})|\\(?P<word>{_WORDS})(?P<number>\d{{0,9}}) ?"
    r"|(?P<text>\\u-?\d+ ?|\\'..|\\[{}\\]|[^{}\\\r\n]+)"
    rf"|(?:\\(?!u-?\d|{_WORDS})[a-z]+-?\d* ?)++|\\."
)
_HAS_LISTS = re.compile(r"\\(?:ls\d|listtext|pntext)")
_ALPHANUMERIC = re.compile("[0-9A-Za-z]")
_MAX_DEPTH = 9


class _State(NamedTuple):
    list_key: int | None = None
    depth: int = 1
    is_deleted: bool = False
    is_hidden: bool = False
    is_unseen: bool = False  # No part of the paragraph's own words.
    is_shown_label: bool = False  # What the program wrote before the paragraph, for readers that know no lists.


class _Paragraph(Struct):
    start: int  # The index of the part that its label fills.
    shown_label: list[str] = []
    has_text: bool = False
    has_deleted_text: bool = False

    def add(self, text: str, state: _State) -> None:
        if state.is_shown_label:
            self.shown_label.append(text)
        elif not state.is_unseen and text.strip():
            self.has_text |= not state.is_deleted
            self.has_deleted_text |= state.is_deleted


def with_labels(rtf: str, definitions: str, uses: str) -> str:
    """Each paragraph then leaves its list. The other two arguments are the insides of the two tables of lists."""
    if not _HAS_LISTS.search(rtf):
        return rtf
    lists, stack = dict(_lists(definitions, uses)), [_State()]
    parts, copied, paragraph = [""], 0, _Paragraph(0)
    for token in _TOKEN.finditer(rtf):
        state, word = stack[-1], token["word"]
        if token["shown"] or word == "ls":
            parts += rtf[copied : token.start()], r"{\*\skipped" if token["shown"] else r"\kerning0 "
            copied = token.end()
        if token["open"]:
            stack.append(_inside(token, state))
        elif token["close"]:
            stack = stack[:-1] or stack
        elif text := token["text"]:
            paragraph.add(text, state)
        elif word in ("par", "sect", "cell", "nestcell", "row", "nestrow") and not state.is_unseen:
            if paragraph.has_text or word in ("par", "cell", "nestcell"):
                parts[paragraph.start] = _label(paragraph, state, lists)
            parts += rtf[copied : token.end()], ""
            copied, paragraph = token.end(), _Paragraph(len(parts) - 1)
        elif word:
            stack[-1] = _changed(state, word, token["number"])
    parts[paragraph.start] = _label(paragraph, stack[-1], lists) if paragraph.has_text else ""
    return "".join(parts) + rtf[copied:]


def _inside(group: re.Match[str], state: _State) -> _State:
    is_unseen = group["shown"] or group["unseen"]
    return state._replace(is_unseen=True, is_shown_label=bool(group["shown"])) if is_unseen else state


def _changed(state: _State, word: str, number: str) -> _State:
    match word:
        case "pard":
            return state._replace(list_key=None, depth=1)
        case "plain":
            return state._replace(is_deleted=False, is_hidden=False)
        case "ls":
            return state._replace(list_key=int(number or 0))
        case "ilvl":
            return state._replace(depth=min(int(number or 0) + 1, _MAX_DEPTH))
        case "deleted":
            return state._replace(is_deleted=number != "0")
        case "v":
            return state._replace(is_hidden=number != "0")
    return state


def _label(paragraph: _Paragraph, state: _State, lists: dict[int, WordList]) -> str:
    """The state is that of the paragraph's end. LibreOffice marks only the text of a deleted paragraph."""
    if state.is_deleted or (not paragraph.has_text and (paragraph.has_deleted_text or state.is_hidden)):
        return ""
    if state.list_key is not None and state.list_key in lists:
        label = lists[state.list_key].next_label(state.depth)
    elif state.list_key or paragraph.shown_label:
        is_number = any(_ALPHANUMERIC.search(each) for each in paragraph.shown_label if each[0] != "\\")
        label = "".join(paragraph.shown_label) if is_number else ""
    else:
        return ""
    return rf"{{\label\plain{unicode_group(INDENT * state.depth)}{label}{unicode_group(LABEL_END)}}}"


def _lists(definitions: str, uses: str) -> Iterator[tuple[int, WordList]]:
    """The uses of one definition count on together. Each may change some of its levels."""
    defined = {
        _number(each, "listid"): (Counter(), dict(enumerate(map(_level, _split(each, "listlevel")), 1)))
        for each in _split(definitions, "list")
    }
    for source in _split(uses, "listoverride"):
        if definition := defined.get(_number(source, "listid")):
            use = WordList(definition[0], dict(definition[1]), {})
            for depth, override in enumerate(_split(source, "lfolevel"), 1):
                if _LEVEL_TEXT.search(override):
                    use.levels[depth] = _level(override)
                if r"\listoverridestartat" in override:
                    use.restarts[depth] = _number(override, "levelstartat", 1)
            yield _number(source, "ls"), use


def _level(source: str) -> Level:
    """Its pattern stays RTF."""
    text = _LEVEL_TEXT.search(source)
    pattern = _PLACEHOLDER.sub(lambda place: f"{{%{int(place[1]) + 1}}}", text[1] if text else "")
    series, start = _number(source, "levelnfcn?"), _number(source, "levelstartat", 1)
    level = word_level(pattern, series, start, is_legal=bool(_number(source, "levellegal")))
    return level._replace(restarts_after=0) if _number(source, "levelnorestart") else level


def _split(source: str, word: str) -> list[str]:
    return re.split(rf"\\{word}(?![a-z])", source)[1:]


def _number(source: str, word: str, default: int = 0) -> int:
    found = re.search(rf"\\{word}(-?\d{{1,10}})", source)
    return int(found[1]) if found else default
