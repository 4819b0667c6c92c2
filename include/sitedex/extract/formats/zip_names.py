"""Decodes the names in a zip archive. Older programs wrote them in their machine's code page, and do not say which."""

import re
import struct
import zlib
from contextlib import suppress
from zipfile import ZipInfo

_UTF8_FLAG = 0x800
_UNICODE_PATH_FIELD = 0x7075
_HAN = "\u4e00-\u9fff"
_SIGNS = "\u2010-\u203b\u3000-\u303f\uff01-\uff20\uff3f\uff5e\u2460-\u2473·№\xa0"
# Each code page with the letters of its script, and the shortest word that is unlikely to be chance. Those that accept
# the least come first.
_CODE_PAGES = [
    ("cp932", f"\u3041-\u30ff{_HAN}", 2),
    ("cp866", "А-яЁёЄєЇїЎў", 3),
    ("euc_kr", "\uac00-\ud7a3", 2),
    ("gb2312", _HAN, 2),
    ("cp950", _HAN, 2),
    ("gbk", _HAN, 2),
]
_WESTERN = "cp850"  # It has the accented letters of the standard's cp437 at the same places, and more.


def names_of(entries: list[ZipInfo]) -> list[str]:
    stated = [_stated_name(entry) for entry in entries]
    # zipfile has decoded the others as cp437. One program wrote them all, so they share a code page.
    unknown = (entry.filename for entry, name in zip(entries, stated, strict=True) if name is None)
    codec = _code_page("\n".join(unknown).encode("cp437"))
    return [name or each.filename.encode("cp437").decode(codec) for each, name in zip(entries, stated, strict=True)]


def _stated_name(entry: ZipInfo) -> str | None:
    if entry.flag_bits & _UTF8_FLAG or entry.filename.isascii():
        return entry.filename
    position = 0
    while position + 4 <= len(entry.extra):
        kind, size = struct.unpack_from("<HH", entry.extra, position)
        field, position = entry.extra[position + 4 : position + 4 + size], position + 4 + size
        # The checksum shows that no other program has renamed the member since.
        if kind == _UNICODE_PATH_FIELD and field[1:5] == struct.pack("<I", _checksum(entry)) and field[5:]:
            return field[5:].decode(errors="replace")
    return None


def _checksum(entry: ZipInfo) -> int:
    return zlib.crc32(entry.orig_filename.encode("cp437"))


def _code_page(names: bytes) -> str:
    with suppress(UnicodeDecodeError):
        names.decode()
        return "utf-8"  # macOS and Linux write it without the flag.
    for codec, letters, shortest in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            text = names.decode(codec)
            if re.search(f"[{letters}]{{{shortest}}}", text) and not re.search(f"[^\0-\x7f{_SIGNS}{letters}]", text):
                return codec
    return _WESTERN
