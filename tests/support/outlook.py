"""Writes Outlook's .msg files."""

import struct

SUBJECT, MESSAGE_CLASS, SENDER, ADDRESS, SENT, BODY, RTF, HTML = 0x37, 0x1A, 0xC1A, 0xC1F, 0x39, 0x1000, 0x1009, 0x1013
CODE_PAGE, DATA, FILE_NAME, CONTENT_ID = 0x3FFD, 0x3701, 0x3707, 0x3712
_END, _FREE = 0xFFFFFFFE, 0xFFFFFFFF


def item(values, attachments=(), *, header=32, codec=None):
    """A message, or with a header of 8 an attachment. With `codec`, its strings are not in Unicode."""
    storage, table = {}, bytes(header)
    for tag, value in values.items():
        if isinstance(value, int):
            table += struct.pack("<HH4xQ", 0x40 if tag == SENT else 3, tag, value)
            continue
        kind = 0x0D if isinstance(value, dict) else 0x102 if isinstance(value, bytes) else 0x1E if codec else 0x1F
        storage[f"__substg1.0_{tag:04X}{kind:04X}"] = value.encode(codec or "utf-16-le") if kind in (30, 31) else value
        table += struct.pack("<HH12x", kind, tag)
    for number, attachment in enumerate(attachments):
        storage[f"__attach_version1.0_#{number:08X}"] = item(attachment, header=8, codec=codec)
    return storage | {"__properties_version1.0": table}


def msg_file(root):
    """Each stream must be under 4,096 bytes, which puts it among the small ones."""
    entries, small_chains, small = [["Root Entry", 5, _FREE, _FREE, 0, 0]], [], bytearray()

    def chain(first, count):
        return [*range(first + 1, first + count), _END]

    def add(storage):
        following = _FREE
        for name, content in storage.items():
            if isinstance(content, dict):
                entries.append([name, 1, following, add(content), 0, 0])
            else:
                entries.append([name, 2, following, _FREE, len(small_chains), len(content)])
                count = len(content) // 64 + 1
                small_chains.extend(chain(len(small_chains), count))
                small.extend(content.ljust(64 * count, b"\0"))
            following = len(entries) - 1
        return following

    entries[0][3:] = add(root), 1, len(small)
    directory = b"".join(
        struct.pack("<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, _FREE, *rest)
        for name, kind, *rest in entries
    )
    chains, starts, sectors = [0xFFFFFFFD], [], b""
    for content in (small, directory, struct.pack(f"<{len(small_chains)}I", *small_chains)):
        count = -(-len(content) // 512)
        starts.append(len(chains))
        chains += chain(len(chains), count)
        sectors += content.ljust(512 * count, b"\0")
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, starts[1], 0, 4096, starts[2], count, _END, 0, 0
    )
    return header.ljust(512, b"\xff") + struct.pack(f"<{len(chains)}I", *chains).ljust(512, b"\xff") + sectors
