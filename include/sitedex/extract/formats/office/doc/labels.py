"""Works out the label of each paragraph of a doc file. office-oxide gives no numbers, and guesses at headings."""

import re
from collections.abc import Iterator

from sitedex.extract.formats.office.doc.lists import lists_of
from sitedex.extract.formats.office.doc.streams import ENDS_INNER_ROW, Properties, Streams, number_at, properties_of
from sitedex.extract.formats.office.doc.text import STYLE, Text
from sitedex.extract.formats.office.flow import HEADING, INDENT, LABEL_END, TITLE

_END = re.compile("[\r\x07\x0c]")  # Of a paragraph, of a cell or a row, and of a section or a page.
_LIST, _DEPTH, _OUTLINE_LEVEL = b"\x0b\x46", b"\x0a\x26", b"\x40\x26"
_NO_LEVEL = b"\x09"
_ROW_ENDS = (b"\x17\x24", ENDS_INNER_ROW)
_TITLE_STYLE, _MAX_LEVEL = 62, 9  # A built-in style has one number in every language. That of a heading is its level.
_MAX_STYLE_DEPTH = 20


def labels_of(streams: Streams, text: Text) -> Iterator[tuple[int, str]]:
    """Each with the position of its paragraph."""
    lists, styles = lists_of(streams), dict(_styles(streams))
    for start, end in _paragraphs(text):
        own = text.paragraph_properties(end)
        built_in, inherited = styles.get(number_at(own[STYLE], 0), (0, {}))
        properties = inherited | own
        # LibreOffice marks only the text of a deleted paragraph, and not its end.
        is_gone = not text.is_shown(end) or (start < end and all(map(text.is_deleted, range(start, end))))
        if is_gone or any(own.get(name) == b"\1" for name in _ROW_ENDS):
            continue
        stated = min(each.get(_OUTLINE_LEVEL, _NO_LEVEL)[0] for each in (own, inherited))
        level = built_in if 0 < built_in <= _MAX_LEVEL else stated + 1
        label = HEADING * level if level <= _MAX_LEVEL else ""
        key = abs(int.from_bytes(properties.get(_LIST, b""), "little", signed=True))
        if built_in == _TITLE_STYLE:
            label = TITLE
        elif key in lists:
            depth = min(properties.get(_DEPTH, b"\0")[0] + 1, _MAX_LEVEL)
            label += INDENT * depth + lists[key].next_label(depth)
        if label:
            yield start, label + LABEL_END


def _paragraphs(text: Text) -> Iterator[tuple[int, int]]:
    """The break of a section on a line of its own is none."""
    start = 0
    for end in _END.finditer(text.characters):
        if end[0] != "\x0c" or end.end() in text.section_ends:
            if end[0] != "\x0c" or start < end.start():
                yield start, end.start()
            start = end.end()


def _styles(streams: Streams) -> Iterator[tuple[int, tuple[int, Properties]]]:
    """With its number among the built-in styles, and with the properties that it inherits."""
    styles = [(head, properties_of(listing[2:])) for head, listing in streams.styles()]
    for number, (head, _) in enumerate(styles):
        properties: Properties = {}
        ancestor = number
        for _depth in range(_MAX_STYLE_DEPTH):
            if ancestor < len(styles):
                properties = styles[ancestor][1] | properties
                ancestor = number_at(styles[ancestor][0], 2) >> 4
        yield number, (number_at(head, 0) & 0x0FFF, properties)
