"""IPTC's records in a photo."""

from PIL.ImageFile import ImageFile
from PIL.IptcImagePlugin import getiptcinfo

from sitedex.extract.formats.properties import Properties
from sitedex.text.encoding import decode

_CHARSET, _UTF_8 = (1, 90), b"\x1b%G"
_OBJECT_NAME, _KEYWORDS, _DATE_CREATED, _BYLINE, _HEADLINE, _CAPTION = ((2, n) for n in (5, 25, 55, 80, 105, 120))


def iptc_properties(image: ImageFile) -> Properties:
    try:
        records = getiptcinfo(image) or {}
    except (SyntaxError, OSError):  # Broken records do not spoil the photo's other sources.
        return Properties()
    declared_type = "text/plain; charset=utf-8" if records.get(_CHARSET) == _UTF_8 else None

    def text(key: tuple[int, int]) -> str:
        value = records.get(key) or b""
        return decode(b"; ".join(filter(None, value)) if isinstance(value, list) else value, declared_type)

    return Properties(
        title=text(_OBJECT_NAME) or text(_HEADLINE),
        description=text(_CAPTION),
        subject=text(_HEADLINE),
        keywords=text(_KEYWORDS),
        author=text(_BYLINE),
        date=text(_DATE_CREATED),
    )
