"""What the styles of an OpenDocument file say of meaning: type, struck-out and hidden text, titles and numbering."""

import re
from typing import Self

from sitedex.extract.formats.office.inline import PLAIN, Look
from sitedex.extract.formats.office.numbering import Level
from sitedex.extract.formats.office.opendocument.names import FO, PRESENTATION, STYLE, SVG, TABLE, TEXT
from sitedex.extract.formats.office.symbols import symbol_font
from sitedex.extract.formats.safe_xml import Element

_MAX_DEPTH = 20
_SIZE = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)(pt|%)")


class Style:
    """With what it inherits. `lineage` is the style itself, its parent, and so on."""

    def __init__(self, lineage: list[Element], families: dict[str | None, str | None]) -> None:
        values = {
            name: str(value) for style in reversed(lineage) for part in (style, *style) for name, value in part.items()
        }
        self.is_hidden = (
            values.get(f"{TEXT}display") == "none"
            or values.get(f"{TABLE}display") == "false"
            or values.get(f"{PRESENTATION}visibility") == "hidden"
        )
        # Writer's Title is the parent of the automatic styles that vary it.
        self.is_title = any(style.get(f"{STYLE}name") == "Title" for style in lineage[:2])
        self.level = number(values.get(f"{STYLE}default-outline-level"), 0)
        self.list_style = values.get(f"{STYLE}list-style-name")
        self.page_style = values.get(f"{STYLE}master-page-name") or "Default"
        font = values.get(f"{STYLE}font-name")
        self._font = families.get(font) or font or values.get(f"{FO}font-family")
        self._size = _SIZE.fullmatch(values.get(f"{FO}font-size", ""))
        self._weight = values.get(f"{FO}font-weight")
        self._position = values.get(f"{STYLE}text-position")
        self._line_through = values.get(f"{STYLE}text-line-through-style") or values.get(
            f"{STYLE}text-line-through-type"
        )
        self.look = self.applied_to(PLAIN)

    def applied_to(self, look: Look) -> Look:
        if self._position:
            offset = self._position.partition(" ")[0]  # "super", "sub" or a percentage.
            look = look._replace(
                position="sub" if offset.startswith(("sub", "-")) else "sup" * bool(offset.strip("0.%"))
            )
        if self._line_through:
            look = look._replace(is_struck=self._line_through != "none")
        if self._font:
            look = look._replace(font=symbol_font(self._font))
        if self._size:
            look = look._replace(size=float(self._size[1]) * (1 if self._size[2] == "pt" else look.size / 100))
        if self._weight:
            look = look._replace(is_bold=self._weight in ("bold", "600", "700", "800", "900"))
        return look


class Styles:
    def __init__(self) -> None:
        self._elements: dict[tuple[str | None, str | None], Element] = {}
        self._resolved: dict[tuple[str, str | None], Style] = {}
        self._families: dict[str | None, str | None] = {}  # Of the fonts, by their names.
        self.default_look = PLAIN
        self.lists: dict[str | None, dict[int, Level]] = {}
        self.outline: dict[int, Level] = {}  # The numbering of headings.

    def add(self, root: Element) -> Self:
        """Of two styles with one name, the later one counts."""
        self._resolved.clear()
        for font in root.iter(f"{STYLE}font-face"):
            self._families[font.get(f"{STYLE}name")] = font.get(f"{SVG}font-family")
        for style in root.iter(f"{STYLE}style"):
            self._elements[style.get(f"{STYLE}family"), style.get(f"{STYLE}name")] = style
        for style in root.iterfind(f".//{STYLE}default-style[@{STYLE}family='paragraph']"):
            self.default_look = Style([style], self._families).applied_to(PLAIN)
        for style in root.iter(f"{TEXT}list-style", f"{TEXT}outline-style"):
            levels = self.lists[style.get(f"{STYLE}name")] = dict(map(_level, style))
            if style.tag == f"{TEXT}outline-style":
                self.outline = levels
        return self

    def get(self, family: str, name: str | None) -> Style:
        if (family, name) not in self._resolved:
            lineage: list[Element] = []
            ancestor = name
            while (style := self._elements.get((family, ancestor))) is not None and len(lineage) < _MAX_DEPTH:
                lineage.append(style)
                ancestor = style.get(f"{STYLE}parent-style-name")
            self._resolved[family, name] = Style(lineage, self._families)
        return self._resolved[family, name]


def number(text: str | None, default: int = 1) -> int:
    return int(text) if text and text.isdecimal() else default


def _level(style: Element) -> tuple[int, Level]:
    depth, first = number(style.get(f"{TEXT}level")), style.get(f"{STYLE}num-format", "")
    shown = range(max(depth - number(style.get(f"{TEXT}display-levels")), 0), min(depth, 10))
    numbers = ".".join(f"%{each + 1}" for each in shown)
    pattern = style.get(f"{STYLE}num-prefix", "") + numbers + style.get(f"{STYLE}num-suffix", "")
    # LibreOffice adds the whole pattern, as in "%1%-%2%)", where a prefix and a suffix cannot tell it.
    exact = next((str(value) for name, value in style.items() if str(name).endswith("}num-list-format")), "")
    pattern = re.sub(r"(%\d+)%", r"\1", exact) or pattern
    return depth, Level(pattern if first else "", first.partition(",")[0], number(style.get(f"{TEXT}start-value")))
