"""Tells which format a zip or OLE container holds. libmagic sees only the members that happen to come first."""

import re
from collections.abc import Iterable
from io import BytesIO
from zipfile import ZipFile

from olefile import MAGIC as OLE_SIGNATURE
from olefile import OleFileIO

from sitedex.extract.formats.archive import SIGNATURE as ZIP_SIGNATURE
from sitedex.extract.formats.archive import member_name
from sitedex.file_types.formats import FORMATS
from sitedex.reasons import Reason, Rejected

_MAX_TYPE_LENGTH = 100


def contained_type(body: bytes) -> str | None:
    """None if the body is not a zip or OLE container."""
    if body.startswith(ZIP_SIGNATURE):
        with ZipFile(BytesIO(body)) as archive:
            return _type_by_members(map(member_name, archive.namelist())) or _stated_type(archive) or "application/zip"
    if body.startswith(OLE_SIGNATURE):
        streams = ["/".join(path).lower() for path in OleFileIO(BytesIO(body)).listdir()]
        if "encryptedpackage" in streams:  # Office wraps a docx, pptx or xlsx file like this to lock it.
            raise Rejected(Reason.ENCRYPTED)
        return _type_by_members(streams) or "application/x-ole-storage"
    return None


def _type_by_members(names: Iterable[str]) -> str | None:
    listing = "\n".join(names)
    for media_type, candidate in FORMATS.items():
        if candidate.member and re.search(f"^(?:{candidate.member})$", listing, re.MULTILINE):
            return media_type
    return None


def _stated_type(archive: ZipFile) -> str | None:
    """OpenDocument names its type in a member. A template is read like any other document."""
    if "mimetype" not in archive.namelist():
        return None
    stated = archive.open("mimetype").read(_MAX_TYPE_LENGTH).decode("ascii", "replace").strip()
    stated = stated.removesuffix("-template")
    return stated if stated in FORMATS and stated.startswith("application/vnd.") else None
