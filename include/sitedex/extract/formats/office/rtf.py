"""RTF, through anydoc. It skips headers, comments and properties, so those are lifted out for it."""

import re
from collections import defaultdict

import anydoc

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.office import flow
from sitedex.extract.formats.office.anydoc_items import items_of
from sitedex.extract.formats.office.flow import LABEL_END, TITLE
from sitedex.extract.formats.office.inline import Look
from sitedex.extract.formats.office.items import Item
from sitedex.extract.formats.office.rtf_labels import with_labels
from sitedex.extract.formats.office.rtf_type import unicode_group, with_type
from sitedex.extract.formats.properties import Properties, describe

_MARGINS = r"header[lrf]?|footer[lrf]?"
_PROPERTIES = "title|subject|author|keywords|doccomm|creatim"
# anydoc would decode the first four, and keep them in memory. The others repeat a text for older programs.
_SKIPPED = "pict|objdata|themedata|datastore|shprslt|nonesttables"
_OTHERS = "annotation|fonttbl|stylesheet|listtable|listoverridetable"
_TOKEN = re.compile(
    rf"\{{\s*(?:\\\*\s*)?\\(?P<destination>{_MARGINS}|{_PROPERTIES}|{_SKIPPED}|{_OTHERS})(?![a-z]) ?"
    r"|\\bin(?P<bytes>\d{1,10}) ?|\\[\\{}]|[{}]"
)
_ENCODING = re.compile(r"\\(?:ansicpg|deff)\d+")
_DATE = re.compile(r"\\yr(\d+)\s*\\mo(\d+)\s*\\dy(\d+)")
_HEADING_STYLE = re.compile(r"heading ([1-9])(?=[;,])", re.IGNORECASE)
_TITLE_STYLE = re.compile(r"\{\s*\\s(\d+)(?!\d)[^{};]{0,2000}?(?:\d ?|\\[a-z]+ |\s\s|(?<=\d) )Title;")

# anydoc tells only bold, italic and struck-out text. The first two mean nothing here, so they stand in for others:
# bold for raised, italic for lowered, and both for hidden or deleted.
_POSITIONS = {"super": r"\b1\i0", "sub": r"\b0\i1", "nosupersub": r"\b0\i0"}
_FORMATTING = re.compile(r"\\[\\{}]|[{}]|\\(b|i|v|deleted|plain|super|sub|nosupersub)(?![a-z])(\d*)")
_NO_EFFECT = r"\kerning0"


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    body, groups = _lift_groups(download.body.decode("latin-1"))
    fonts = "".join(rf"{{\fonttbl {table}}}" for table in groups["fonttbl"][:1])
    head = rf"\rtf1\ansi{''.join(_ENCODING.findall(body)[:2])}{fonts}"

    def prepared(rtf: str) -> str:
        return with_type(with_labels(rtf, "".join(groups["listtable"]), "".join(groups["listoverridetable"])), fonts)

    def items(*fragments: str) -> list[Item]:
        return _items(head, prepared("".join(rf"{{{each}\par}}" for each in fragments))) if fragments else []

    def text(name: str) -> str:
        """A property may stand twice: for old programs, and then in Unicode."""
        return " ".join(section.text for section in Prose(flow.one_line(items(*groups[name][-1:]))).sections)

    created = _DATE.search("".join(groups["creatim"]))
    properties = Properties(
        title=text("title"),
        description=text("doccomm"),
        subject=text("subject"),
        keywords=text("keywords"),
        author=text("author"),
        date="-".join(created.groups()) if created else "",
    )
    describe(document, properties)
    styles = "".join(groups["stylesheet"][:1])
    flow.add_text(document, _items(head + _stylesheet(styles), _with_title(prepared(body), styles)), download.url)
    margins = dict.fromkeys(group for name in groups if re.fullmatch(_MARGINS, name) for group in groups[name])
    comments: list[Item] = [flow.comment(items(each)) for each in groups["annotation"]]
    flow.add_margins(document, comments + items(*margins), download.url)


def _lift_groups(rtf: str) -> tuple[str, defaultdict[str, list[str]]]:
    """The document without the groups that _TOKEN names, and the insides of those groups by their names."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    body: list[str] = []
    # Each open group's name, and where its text goes: a group without a name writes to its parent's list.
    stack: list[tuple[str | None, list[str]]] = [(None, body)]
    position = rtf.find("{") + 1
    while stack and (token := _TOKEN.search(rtf, position)):
        parts = stack[-1][1]
        parts.append(rtf[position : token.start()])
        position = token.end() + int(token["bytes"] or 0)
        if token["destination"]:
            stack.append((token["destination"], []))
        elif token[0] == "}" and (name := stack.pop()[0]):
            groups[name].append("".join(parts))
            stack[-1][1].append("{}")  # Ends a control word that stood before the group.
        elif stack and not token["bytes"]:
            parts.append(token[0])
            if token[0] == "{":
                stack.append((None, parts))
    if stack:  # The file was cut short.
        stack[-1][1].append(rtf[position:])
    return "".join(body), groups


def _stylesheet(styles: str) -> str:
    """A heading's style may tell its level only by its name. The text repeats the formatting of its styles."""
    plain = _FORMATTING.sub(lambda word: _NO_EFFECT if word[1] else word[0], styles)
    return (
        r"{\stylesheet " + _HEADING_STYLE.sub(lambda name: rf"\outlinelevel{int(name[1]) - 1} {name[0]}", plain) + "}"
    )


def _with_title(body: str, styles: str) -> str:
    if title := _TITLE_STYLE.search(styles):
        return re.sub(rf"(?<!\\)\\s{title[1]}(?!\d) ?", lambda word: word[0] + unicode_group(TITLE + LABEL_END), body)
    return body


def _items(head: str, body: str) -> list[Item]:
    return items_of(f"{{{head}{{}}{_with_stand_ins(body)}}}".encode("latin-1"), _look)


def _with_stand_ins(rtf: str) -> str:
    is_hidden = [False]  # For each open group. A change of position must not show hidden text again.

    def stand_in(word: re.Match[str]) -> str:
        name, is_on = word[1], word[2] != "0"
        if word[0] == "{":
            is_hidden.append(is_hidden[-1])
        elif word[0] == "}" and len(is_hidden) > 1:
            is_hidden.pop()
        elif name == "plain":
            is_hidden[-1] = False
        elif name in ("v", "deleted"):
            is_hidden[-1] = is_on
            return rf"\b{is_on:d}\i{is_on:d}"
        elif name:
            is_shift = name in _POSITIONS and not is_hidden[-1]
            return _POSITIONS[name if is_on else "nosupersub"] if is_shift else _NO_EFFECT
        return word[0]

    return _FORMATTING.sub(stand_in, rtf)


def _look(style: anydoc.Style) -> Look | None:
    if style.bold and style.italic:
        return None
    return Look("sup" if style.bold else "sub" if style.italic else "", style.strike)
