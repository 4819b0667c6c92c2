"""Tells the hidden sheets and slides of an OpenDocument file. Their styles say which they are."""

from sitedex.extract.formats.archive import member_name
from sitedex.extract.formats.safe_xml import Element

_STYLE, _TABLE, _DRAW, _PRESENTATION = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("style", "table", "drawing", "presentation")
)
_DEFINITION, _SHEET, _SLIDE, _OBJECT = f"{_STYLE}style", f"{_TABLE}table", f"{_DRAW}page", f"{_DRAW}object"
_HREF = "{http://www.w3.org/1999/xlink}href"
# The family of each one's styles, and the attribute that names its own.
_STYLED = {_SHEET: ("table", f"{_TABLE}style-name"), _SLIDE: ("drawing-page", f"{_DRAW}style-name")}
_DEFAULT_PAGE_STYLE = "Default"


class Visibility:
    """Follows one content.xml as it is streamed. Give `note` the start and the end of each element in TAGS."""

    TAGS = (_DEFINITION, _SHEET, _SLIDE, _OBJECT)

    def __init__(self, member: str) -> None:
        self._member = member
        self._hiding_styles: set[tuple[str | None, str | None]] = set()
        self._page_styles: dict[str | None, str] = {}  # By the name of a sheet's style.
        self._open = [False]  # For each sheet or slide around this place, whether it is hidden.
        # What sheets and slides refer to, by whether they are hidden.
        self._used_objects: dict[bool, set[str]] = {True: set(), False: set()}
        self._used_page_styles: dict[bool, set[str]] = {True: set(), False: set()}

    @property
    def is_hidden(self) -> bool:
        return self._open[-1]

    @property
    def hidden_objects(self) -> set[str]:
        """The folders of the charts and other embedded files that are only in hidden places."""
        return self._used_objects[True] - self._used_objects[False]

    @property
    def hidden_page_styles(self) -> set[str]:
        """Those that only hidden sheets have. They hold the headers and footers."""
        return self._used_page_styles[True] - self._used_page_styles[False]

    def note(self, event: str, element: Element) -> None:
        if event == "start":
            if element.tag in _STYLED:
                self._enter(element)
        elif element.tag in _STYLED:
            self._open.pop()
        elif element.tag == _OBJECT:
            self._used_objects[self.is_hidden].add(member_name(element.get(_HREF, ""), found_in=self._member) + "/")
        else:
            self._define(element)

    def _enter(self, element: Element) -> None:
        family, attribute = _STYLED[element.tag]
        style = element.get(attribute)
        self._open.append(self.is_hidden or (family, style) in self._hiding_styles)
        if element.tag == _SHEET:
            self._used_page_styles[self.is_hidden].add(self._page_styles.get(style, _DEFAULT_PAGE_STYLE))

    def _define(self, style: Element) -> None:
        family, name = style.get(f"{_STYLE}family"), style.get(f"{_STYLE}name")
        if any(map(_hides, style)):
            self._hiding_styles.add((family, name))
        if family == "table" and (page_style := style.get(f"{_STYLE}master-page-name")):
            self._page_styles[name] = page_style


def _hides(properties: Element) -> bool:
    return properties.get(f"{_TABLE}display") == "false" or properties.get(f"{_PRESENTATION}visibility") == "hidden"
