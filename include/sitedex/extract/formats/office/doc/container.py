"""Writes an OLE file, as [MS-CFB] tells. olefile can only overwrite a stream with one of the same size."""

import struct

_SECTOR = 4096  # A stream of this size needs no table of small streams, and the header lists enough tables for 450 MB.
_TABLE, _END, _FREE = 0xFFFFFFFD, 0xFFFFFFFE, 0xFFFFFFFF
_ROOT, _STREAM = 5, 2


def container_of(streams: dict[str, bytes]) -> bytes:
    """Give the shortest name first. Each stream is padded to whole sectors."""
    sectors, chains, directory = [], [_END], _entry("Root Entry", _ROOT, _FREE, 1, _END, 0)
    for number, (name, stream) in enumerate(streams.items(), 1):
        count = len(stream) // _SECTOR + 1
        sibling = number + 1 if number < len(streams) else _FREE
        directory += _entry(name, _STREAM, sibling, _FREE, len(chains), count * _SECTOR)
        chains += [*range(len(chains) + 1, len(chains) + count), _END]
        sectors.append(stream.ljust(count * _SECTOR, b"\0"))
    tables = range(len(chains), len(chains) + len(chains) // (_SECTOR // 4 - 1) + 1)
    chains += [_TABLE] * len(tables)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        f"<16x5H6x{9 + len(tables)}I", 0x3E, 4, 0xFFFE, 12, 6, 1, len(tables), 0, 0, _SECTOR, _END, 0, _END, 0, *tables
    )
    head = header.ljust(512, b"\xff").ljust(_SECTOR, b"\0") + directory.ljust(_SECTOR, b"\0")
    return b"".join([head, *sectors, struct.pack(f"<{len(chains)}I", *chains).ljust(len(tables) * _SECTOR, b"\xff")])


def _entry(name: str, kind: int, sibling: int, child: int, start: int, size: int) -> bytes:
    spelt = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBBIII36xIQ", spelt, len(spelt), kind, 1, _FREE, sibling, child, start, size)
