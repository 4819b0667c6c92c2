"""A PDF file's information dictionary, and its XMP packet, which may be the only place of a title."""

import re

from sitedex.extract.formats.properties import Properties
from sitedex.extract.formats.properties.xmp import xmp_properties

_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:([-+]\d\d)'?(\d\d)?)?")
_PACKET_START, _PACKET_END = b"<x:xmpmeta", b"</x:xmpmeta>"


def pdf_properties(info: dict[str, str], body: bytes) -> tuple[Properties, Properties]:
    stated = Properties(
        title=info["Title"],
        subject=info["Subject"],
        keywords=info["Keywords"],
        author=info["Author"],
        date=_iso_date(info["CreationDate"] or info["ModDate"]),
    )
    return stated, xmp_properties(_packet(body))


def _iso_date(text: str) -> str:
    """From D:20240305143000+01'00', where all but the year may be left out. Other spellings are left alone."""
    date = _DATE.match(text)
    if date is None or text[date.end() :].startswith(("-", "/")):
        return text
    hour, minute, second, zone_hours, zone_minutes = (part or "00" for part in date.groups()[3:])
    zone = f"{zone_hours}:{zone_minutes}" if date[7] else ""
    return f"{date[1]}-{date[2] or '01'}-{date[3] or '01'}T{hour}:{minute}:{second}{zone}"


def _packet(body: bytes) -> bytes:
    """The file's own XMP packet, not a picture's. PDFium has no call for it, but it is stored uncompressed."""
    end = len(body)
    while (end := body.rfind(_PACKET_END, 0, end)) > 0 and (start := body.rfind(_PACKET_START, 0, end)) > 0:
        packet = body[start:end] + _PACKET_END
        if b"ns.adobe.com/pdf/" in packet or b"application/pdf" in packet:
            return packet
        end = start
    return b""
