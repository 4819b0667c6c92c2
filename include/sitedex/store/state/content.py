"""How bodies and documents are kept between stages."""

from typing import TypeVar

import msgspec
from isal import isal_zlib

Stored = TypeVar("Stored")


def compress(data: bytes) -> bytes:
    """Writes zlib's format, about four times as fast as zlib."""
    return isal_zlib.compress(data)


def decompress(data: bytes) -> bytes:
    return isal_zlib.decompress(data)


def pack(document: msgspec.Struct) -> bytes:
    return compress(msgspec.json.encode(document))


def unpack(data: bytes, kind: type[Stored]) -> Stored:
    return msgspec.json.decode(decompress(data), type=kind)
