"""Opens the zip archives that many formats are made of."""

import posixpath
import re
import shutil
from collections.abc import Mapping
from io import BytesIO
from typing import IO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

from sitedex.reasons import Reason, Rejected

SIGNATURE = b"PK\x03\x04"
MAX_EXPANDED_BYTES = 500_000_000

_ENCRYPTED_FLAG = 1
_PIECE = re.compile(r"(.*)/\[(\d+)\](?:\.last)?\.piece")


class Archive:
    """Names are in lower case, because these formats ignore the case of names.

    zipfile gives no more of a member than the size that the archive declares, so the declared sizes can be trusted.
    """

    def __init__(self, body: bytes) -> None:
        self._zip = ZipFile(BytesIO(body))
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
        if name not in self._pieces:
            raise Rejected(Reason.DAMAGED, f"a part is missing: {name[:100]!r}")
        pieces = [stored_name for _, stored_name in sorted(self._pieces[name].items())]
        if len(pieces) == 1:
            return self._zip.open(pieces[0])
        return BytesIO(b"".join(self._zip.open(piece).read(MAX_EXPANDED_BYTES) for piece in pieces))

    def read(self, name: str) -> bytes:
        return self.open(name).read(MAX_EXPANDED_BYTES)

    def rewritten(self, replaced: Mapping[str, bytes]) -> bytes:
        """A copy in which some members have other contents."""
        body = BytesIO()
        with ZipFile(body, "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for stored_name in dict.fromkeys(self._zip.namelist()):
                if (name := member_name(stored_name)) in replaced:
                    copy.writestr(stored_name, replaced[name])
                else:
                    with self._zip.open(stored_name) as source, copy.open(stored_name, "w") as target:
                        shutil.copyfileobj(source, target)
        return body.getvalue()


def member_name(reference: str, found_in: str = "") -> str:
    """The member that a reference in the member `found_in` points to."""
    path = unquote(reference.partition("#")[0]).replace("\\", "/")
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(found_in), path)).lstrip("/").lower()
