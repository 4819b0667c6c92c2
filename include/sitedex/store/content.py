"""How bodies and documents are kept between stages."""

import zlib
from typing import TypeVar

import msgspec

Stored = TypeVar("Stored")


def compress(data: bytes) -> bytes:
    return zlib.compress(data, level=1)  # Most of it lives for minutes, so speed counts for more than size.


def decompress(data: bytes) -> bytes:
    return zlib.decompress(data)


def pack(document: msgspec.Struct) -> bytes:
    return compress(msgspec.json.encode(document))


def unpack(data: bytes, kind: type[Stored]) -> Stored:
    return msgspec.json.decode(decompress(data), type=kind)
