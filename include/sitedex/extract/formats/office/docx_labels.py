"""Works out the label of each paragraph of a docx file: its number and depth in a list, or that it is the title."""

from collections import defaultdict
from collections.abc import Iterator

from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.office.flow import INDENT, TITLE
from sitedex.extract.formats.office.numbering import Counter, Level, WordList
from sitedex.extract.formats.safe_xml import Element

_SERIES = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "none": "",
}
_MAX_STYLE_DEPTH = 20
_MAX_LIST_DEPTH = 9


class Labels:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {_attribute(each, "styleId"): each for each in styles.iterfind("{*}style")}
        self._lists = {_attribute(each, "numId"): each for each in numbering.iterfind("{*}num")}
        self._definitions = {_attribute(each, "abstractNumId"): each for each in numbering.iterfind("{*}abstractNum")}
        self._counters: defaultdict[Element | None, Counter] = defaultdict(Counter)  # Lists of one definition share it.
        self._levels: dict[str, dict[int, Element]] = {}
        self._uses: dict[str, WordList] = {}

    def next(self, paragraph: Element) -> str:
        """Give it the paragraphs in their order."""
        if not _is_shown(paragraph):
            return ""
        styles = list(self._lineage(value_of(paragraph, "pPr/pStyle")))
        if styles and value_of(styles[0], "name").lower() == "title":
            return TITLE
        key = next(filter(None, (value_of(each, "pPr/numPr/numId") for each in (paragraph, *styles))), "")
        if key not in self._lists:
            return ""
        if key not in self._levels:
            self._load(key)
        depth = self._depth(paragraph, styles, self._levels[key])
        return INDENT * min(depth, _MAX_LIST_DEPTH) + self._uses[key].next_label(depth)

    def _lineage(self, name: str) -> Iterator[Element]:
        for _ in range(_MAX_STYLE_DEPTH):
            if name not in self._styles:
                return
            yield self._styles[name]
            name = value_of(self._styles[name], "basedOn")

    def _definition(self, key: str) -> Element | None:
        """A definition may only name a style, whose list has the real one."""
        definition = self._definitions.get(value_of(self._lists[key], "abstractNumId"))
        if definition is not None and (style := self._styles.get(value_of(definition, "numStyleLink"))) is not None:
            linked = self._lists.get(value_of(style, "pPr/numPr/numId"), self._lists[key])
            return self._definitions.get(value_of(linked, "abstractNumId"))
        return definition

    def _load(self, key: str) -> None:
        definition, own = self._definition(key), self._lists[key]
        levels = [*(() if definition is None else definition.iter("{*}lvl")), *own.iter("{*}lvl")]
        self._levels[key] = {_number(_attribute(each, "ilvl")) + 1: each for each in levels}
        rules = {depth: _rule(each) for depth, each in self._levels[key].items()}
        restarts = {
            _number(_attribute(each, "ilvl")) + 1: _number(start)
            for each in own.iterfind("{*}lvlOverride")
            if (start := value_of(each, "startOverride"))
        }
        self._uses[key] = WordList(self._counters[definition], rules, restarts)

    def _depth(self, paragraph: Element, styles: list[Element], levels: dict[int, Element]) -> int:
        """A style may name its level, or a level its style."""
        if own := value_of(paragraph, "pPr/numPr/ilvl"):
            return _number(own) + 1
        for style in styles:
            if stated := value_of(style, "pPr/numPr/ilvl"):
                return _number(stated) + 1
            for depth, level in levels.items():
                if value_of(level, "pStyle") == _attribute(style, "styleId"):
                    return depth
        return 1


def _is_shown(paragraph: Element) -> bool:
    """Not if its end is deleted or hidden, or if it repeats a text box for older programs."""
    marks = paragraph.iterfind("{*}pPr/{*}rPr/*")
    names = {safe_xml.local_name(mark.tag) for mark in marks if _attribute(mark, "val") not in ("0", "false")}
    is_gone = not names.isdisjoint({"del", "moveFrom", "vanish"}) and "specVanish" not in names
    return not is_gone and next(paragraph.iterancestors("{*}Fallback"), None) is None


def _rule(level: Element) -> Level:
    series, restart = value_of(level, "numFmt"), value_of(level, "lvlRestart")
    return Level(
        pattern="" if series == "bullet" else value_of(level, "lvlText"),
        first=_SERIES.get(series, "1"),
        start=_number(value_of(level, "start")),
        is_legal=level.find("{*}isLgl") is not None and value_of(level, "isLgl") not in ("0", "false"),
        restarts_after=_number(restart) if restart else None,
    )


def value_of(element: Element, path: str) -> str:
    """The attribute `val` at this path, or an empty text."""
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    """It has its element's namespace, which differs between the strict and the transitional format."""
    return element.get(f"{element.tag.partition('}')[0]}}}{name}", "")


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else 0
