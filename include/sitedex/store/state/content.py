"""How bodies and documents are kept between stages."""

from typing import TypeVar

import msgspec
from isal import isal_zlib

Stored = TypeVar("Stored")

# zlib's format, written about four times as fast as by zlib.
compress, decompress = isal_zlib.compress, isal_zlib.decompress


def pack(document: msgspec.Struct) -> bytes:
    return compress(msgspec.json.encode(document))


def unpack(data: bytes, kind: type[Stored]) -> Stored:
    return msgspec.json.decode(decompress(data), type=kind)
