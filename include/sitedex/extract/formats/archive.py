"""Opens the zip archives that many formats are made of."""

import bz2
import lzma
import posixpath
import re
import shutil
import zlib
from collections.abc import Mapping
from copy import copy
from io import BytesIO
from typing import IO
from urllib.parse import unquote
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

from sitedex.reasons import Reason, Rejected

SIGNATURE = b"PK\x03\x04"
MAX_EXPANDED_BYTES = 500_000_000
MAX_ENTRIES = 100_000

_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED_FLAG = 1
_PIECE = re.compile(r"(.*)/\[(\d+)\](?:\.last)?\.piece")


class Archive:
    """Names are in lower case, because these formats ignore the case of names.

    zipfile gives no more of a member than the size that the archive declares, so the declared sizes can be trusted.
    """

    def __init__(self, body: bytes) -> None:
        self._zip = open_zip(body)
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
            raise Rejected(Reason.TOO_LARGE, f"it expands to more than {MAX_EXPANDED_BYTES // 1_000_000} MB")
        if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
            raise Rejected(Reason.ENCRYPTED)
        # A printer may write a part as interleaved pieces: page/[0].piece, page/[1].last.piece
        self._pieces: dict[str, dict[int, str]] = {}
        for stored_name in self._zip.namelist():
            name = member_name(stored_name)
            name, number = piece.groups() if (piece := _PIECE.fullmatch(name)) else (name, 0)
            self._pieces.setdefault(name, {})[int(number)] = stored_name

    @property
    def names(self) -> list[str]:
        return list(self._pieces)

    def __contains__(self, name: str) -> bool:
        return name in self._pieces

    def open(self, name: str) -> IO[bytes]:
        entries = self._entries(name)
        return self._zip.open(entries[0]) if len(entries) == 1 else BytesIO(self.read(name))

    def read(self, name: str) -> bytes:
        return b"".join(unpacked(self._zip, entry) for entry in self._entries(name))

    def _entries(self, name: str) -> list[ZipInfo]:
        if name not in self._pieces:
            raise Rejected(Reason.DAMAGED, f"a part is missing: {name[:100]!r}")
        return [self._zip.getinfo(stored_name) for _, stored_name in sorted(self._pieces[name].items())]

    def rewritten(self, replaced: Mapping[str, bytes]) -> bytes:
        """A copy in which some members have other contents."""
        body = BytesIO()
        with ZipFile(body, "w", ZIP_DEFLATED, compresslevel=1) as result:
            for stored_name in dict.fromkeys(self._zip.namelist()):
                if (name := member_name(stored_name)) in replaced:
                    result.writestr(stored_name, replaced[name])
                else:
                    with self._zip.open(stored_name) as source, result.open(stored_name, "w") as target:
                        shutil.copyfileobj(source, target)
        return body.getvalue()


def open_zip(body: bytes) -> ZipFile:
    """The entries are counted first, because listing a million of them takes seconds and 500 MB."""
    if body.count(_ENTRY_SIGNATURE) > MAX_ENTRIES:
        raise Rejected(Reason.TOO_LARGE, f"it lists more than {MAX_ENTRIES:,} entries")
    return ZipFile(BytesIO(body))


def unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Unpacks no more than the declared size, even if the entry holds more."""
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise Rejected(Reason.ENCRYPTED)
    if entry.compress_type in (ZIP_STORED, ZIP_DEFLATED):
        return archive.open(entry).read(entry.file_size)
    if entry.compress_type not in (ZIP_BZIP2, ZIP_LZMA):
        raise Rejected(Reason.UNSUPPORTED_TYPE, f"compression method {entry.compress_type}")
    # zipfile puts no bound on what these two expand to, so it is asked only for the packed bytes.
    as_stored = copy(entry)
    as_stored.compress_type, as_stored.file_size = ZIP_STORED, entry.compress_size
    del as_stored.CRC
    packed = archive.read(as_stored)
    if entry.compress_type == ZIP_BZIP2:
        body = bz2.BZ2Decompressor().decompress(packed, entry.file_size)
    else:  # An .lzma file has the same five bytes of options, and then a size, which may be unknown.
        body = lzma.LZMADecompressor().decompress(packed[4:9] + b"\xff" * 8 + packed[9:], entry.file_size)
    if zlib.crc32(body) != entry.CRC:
        raise Rejected(Reason.DAMAGED)
    return body


def member_name(reference: str, found_in: str = "") -> str:
    """The member that a reference in the member `found_in` points to."""
    path = unquote(reference.partition("#")[0]).replace("\\", "/")
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(found_in), path)).lstrip("/").lower()
