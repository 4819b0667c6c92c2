"""A plain zip archive: its members, in the order in which they are stored."""

import stat
from collections.abc import Iterator
from functools import partial

from sitedex.document import Document, Download
from sitedex.extract.formats.archive import open_zip, unpacked
from sitedex.extract.formats.parts import Member, Part
from sitedex.extract.formats.zip_names import names_of
from sitedex.reasons import Reason, Rejected


def unpack(download: Download, document: Document) -> Iterator[Part]:
    return members_of(download.body)


def members_of(body: bytes) -> Iterator[Member]:
    archive = open_zip(body)
    entries = archive.infolist()
    if sum(entry.compress_size for entry in entries) > len(body):
        raise Rejected(Reason.DAMAGED, "its members overlap")
    for name, entry in zip(names_of(entries), entries, strict=True):
        if not (name.endswith(("/", "\\")) or stat.S_ISLNK(entry.external_attr >> 16)):
            yield Member(name, entry.file_size, partial(unpacked, archive, entry))
