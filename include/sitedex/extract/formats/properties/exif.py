"""EXIF, with the tags that Windows adds."""

import math
import struct
from numbers import Real

from PIL.ExifTags import GPS, IFD, Base
from PIL.Image import Image

from sitedex.extract.formats.positions import possible_position
from sitedex.extract.formats.properties import Properties
from sitedex.text.encoding import decode


def exif_properties(image: Image) -> Properties:
    try:
        tags = Image.getexif(image)  # PNG's own method would decode the pixels, in search of tags behind them.
        exposure, gps = tags.get_ifd(IFD.Exif), tags.get_ifd(IFD.GPSInfo)
    except (SyntaxError, ValueError, struct.error):  # Broken tags do not spoil the photo's other sources.
        return Properties()
    taken = _text(exposure.get(Base.DateTimeOriginal)) or _text(tags.get(Base.DateTime))
    return Properties(
        title=_windows_text(tags.get(Base.XPTitle)),
        description=_windows_text(tags.get(Base.XPComment)) or _text(tags.get(Base.ImageDescription)),
        subject=_windows_text(tags.get(Base.XPSubject)),
        keywords=_windows_text(tags.get(Base.XPKeywords)),
        author=_windows_text(tags.get(Base.XPAuthor)) or _text(tags.get(Base.Artist)),
        date=taken.replace(":", "-", 2) + _text(exposure.get(Base.OffsetTimeOriginal)),
        camera_make=_text(tags.get(Base.Make)),
        camera_model=_text(tags.get(Base.Model)),
        position=possible_position(
            _degrees(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef)),
            _degrees(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef)),
        ),
    )


def _text(value: object) -> str:
    """EXIF promises ASCII and often holds UTF-8. Pillow takes it for Latin-1, which keeps the bytes."""
    raw = value.encode("latin-1", "replace") if isinstance(value, str) else value
    return decode(raw.partition(b"\0")[0], None).strip() if isinstance(raw, bytes) else ""


def _windows_text(value: object) -> str:
    return value.decode("utf-16-le", "ignore").rstrip("\0") if isinstance(value, bytes) else ""


def _number(value: Real) -> float:
    """Before version 13, Pillow raises on a fraction such as 0/0."""
    return float(value) if getattr(value, "denominator", 1) else math.nan


def _degrees(value: object, hemisphere: object) -> float:
    parts = [_number(part) for part in (value if isinstance(value, tuple) else [value]) if isinstance(part, Real)]
    if not parts:
        return math.nan
    # A camera that gives fractions of a minute may write its seconds as 0/0.
    degrees = parts[0] + sum(part / 60.0**place for place, part in enumerate(parts[1:3], 1) if not math.isnan(part))
    return -abs(degrees) if _text(hemisphere).upper().startswith(("S", "W")) else degrees
