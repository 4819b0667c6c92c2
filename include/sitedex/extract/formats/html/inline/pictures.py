"""Tells what a picture, an icon or a check box says."""

import re
import zlib
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from sitedex.platforms import platforms

_TICK_WORDS = frozenset({"check", "checked", "checkmark", "done", "ok", "tick", "true", "yes"})
_CROSS_WORDS = frozenset({"ban", "cancel", "clear", "close", "cross", "false", "no", "remove", "times", "x", "xmark"})
_DASH_WORDS = frozenset({"dash", "minus"})
_DASH = "\N{EN DASH}"
# Not the letters between the digits of a generated class, such as css-1x2b.
_WORD = re.compile(r"(?:(?<![A-Za-z\d])[a-z]|(?<![A-Z\d])[A-Z])[a-z]*+(?!\d)|check(?=2\b)")
# Such as no-print, translate-x-2 and overflow-x-auto.
_LAYOUT_CLASS = re.compile(r"(?<!\S)(?:no-|\S*(?:translate|overflow|space|gap|inset|scale|border)-x\b|clear\b)\S*")
_VERDICT = re.compile(r"(?:not |un)?(?:yes|no|supported|included|available)|\W{1,8}", re.IGNORECASE)
_EXTENSIONS = ".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"
_DECORATION = re.compile(
    r"\b(?:logo|avatar|icon|spacer|bullet|banner|thumbnail|profile (?:picture|photo))\b"
    r"|^(?:image|img|picture|photo|blank|alt(?: text)?|\*)\s?\d*$"
)
_MAX_ICON_FILE_LENGTH = 20
_MAX_ICON_WIDTH = 100  # Pixels.
_LEAST_DESCRIPTION_BYTES = 9
_MAX_NAME_WORDS = 4


class Saying(Enum):
    MARK = auto()  # A tick, a cross or an emoji. It says something of the text beside it, or of a table's cell.
    NAME = auto()  # It stands for a word in a sentence, or fills a cell.
    DESCRIPTION = auto()  # It can stand alone.


def is_picture_url(href: str) -> bool:
    """A picture in any other link is a teaser, a badge or a button."""
    return href.lower().endswith(_EXTENSIONS)


def saying_of(node: LexborNode, tag: str) -> tuple[str, Saying] | None:
    """For an <img>, an <svg>, an <input> or an empty element."""
    if tag == "input":
        return _check_box(node)
    get = node.attrs.get
    label = get("alt") or get("aria-label") or get("title") or (tag == "svg" and _title(node))
    if label and (said := _read(label)):
        is_icon = said[1] is Saying.DESCRIPTION and (tag not in ("img", "svg") or _is_icon(node))
        return (said[0], Saying.NAME) if is_icon else said
    if tag == "img":
        file = (get("src") or "")[-_MAX_ICON_FILE_LENGTH:].rpartition("/")
        sign = _sign_named(file[2]) if file[1] or len(file[2]) < _MAX_ICON_FILE_LENGTH else None
    else:
        sign = _sign_named(get("class") or "") or (_drawn_sign(node) if tag == "svg" else None)
    # Before a text, a dash is a bullet, or closes a panel.
    return (sign, Saying.NAME if sign == _DASH else Saying.MARK) if sign else None


def _check_box(node: LexborNode) -> tuple[str, Saying] | None:
    """Style sheets also use check boxes to open menus and panels."""
    attributes = node.attrs
    if attributes.get("type") != "checkbox" or "hidden" in attributes or attributes.get("role") == "button":
        return None
    if "toggle" in f"{attributes.get('class')} {attributes.get('id')}":
        return None
    return "[x]" if "checked" in attributes else "[ ]", Saying.MARK


def _title(svg: LexborNode) -> str:
    if svg.attrs.get("aria-hidden") == "true":
        return ""
    texts = [child.text().strip() for child in islice(svg.iter(), 4) if child.tag in ("title", "desc")]
    return ": ".join([text for text in texts if text and not text.startswith("Created with")])


@lru_cache(maxsize=500)
def _read(label: str) -> tuple[str, Saying] | None:
    words = label.split()
    label = " ".join(words)
    if not words or (len(words) == 1 and is_picture_url(label.partition("?")[0])):
        return None
    if len(words) <= _MAX_NAME_WORDS:
        if _VERDICT.fullmatch(label) or (len(words) <= 2 and _sign_named(label) not in (None, _DASH)):
            return label, Saying.MARK
        if _DECORATION.search(label.lower()):
            return None
    is_description = len(label.encode()) >= _LEAST_DESCRIPTION_BYTES and (len(words) > 1 or not label.isascii())
    return label, Saying.DESCRIPTION if is_description else Saying.NAME


def _is_icon(picture: LexborNode) -> bool:
    width = picture.attrs.sget("width")
    is_narrow = width.isdecimal() and len(width) < 4 and int(width) <= _MAX_ICON_WIDTH
    return is_narrow or picture.attrs.get("aria-hidden") == "true"


def _drawn_sign(svg: LexborNode) -> str | None:
    """An <svg> may be named by an attribute, by its wrapper or by the symbol that it uses."""
    name = svg.attrs.get("data-icon") or svg.attrs.get("data-testid")
    if not name and (drawing := next((child for child in svg.iter() if child.is_element_node), None)) is not None:
        get = drawing.attrs.get
        if drawing.tag == "use":
            name = (get("href") or get("xlink:href") or "").rpartition("#")[2]
        else:
            name = platforms().drawn_icons.get(f"{zlib.crc32((get('d') or '').encode()):08x}")
    if not name and (parent := svg.parent) is not None and parent.tag in ("span", "i"):
        name = parent.attrs.get("class")
    return _sign_named(name) if name else None


@lru_cache(maxsize=2000)
def _sign_named(name: str) -> str | None:
    words = {word.lower() for word in _WORD.findall(_LAYOUT_CLASS.sub("", name))}
    if not words.isdisjoint(_CROSS_WORDS):
        return "✗"
    if not words.isdisjoint(_DASH_WORDS):
        return None if "plus" in words else _DASH
    return None if words.isdisjoint(_TICK_WORDS) else "✓"
