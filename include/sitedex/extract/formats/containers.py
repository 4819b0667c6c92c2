"""Tells which format a zip or OLE container holds. libmagic sees only the members that happen to come first."""

import re
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile

from olefile import MAGIC as OLE_SIGNATURE
from olefile import OleFileIO

from sitedex.extract.formats.archive import SIGNATURE as ZIP_SIGNATURE
from sitedex.extract.formats.archive import member_name, open_zip, unpacked
from sitedex.file_types.formats import FORMATS
from sitedex.reasons import Reason, Rejected

_MAX_TYPE_LENGTH = 100
# Programs, and documents in formats that sitedex cannot read. Their members are no files that a person put there.
_OTHER_PACKAGES = {
    "application/vnd.android.package-archive": r"androidmanifest\.xml",
    "application/java-archive": r"meta-inf/manifest\.mf|web-inf/web\.xml",
    "application/x-python-wheel": r"[^/\n]+\.dist-info/wheel",
    "application/x-opc-package": r"\[content_types\]\.xml",  # Such as Visio's drawings and NuGet's packages.
    "application/x-iwork": r"index/document\.iwa",
    "application/x-zip-package": "mimetype",
}
_BY_MEMBER = {media_type: each.member for media_type, each in FORMATS.items() if each.member}
_BY_STREAM = {media_type: each.stream for media_type, each in FORMATS.items() if each.stream}


def contained_type(body: bytes) -> str | None:
    """None if the body is not a zip or OLE container."""
    if body.startswith(ZIP_SIGNATURE):
        with open_zip(body) as archive:
            names = [member_name(name) for name in archive.namelist()]
            readable = _type_by_names(names, _BY_MEMBER) or _stated_type(archive)
            return readable or _type_by_names(names, _OTHER_PACKAGES) or "application/zip"
    if body.startswith(OLE_SIGNATURE):
        streams = ["/".join(path).lower() for path in OleFileIO(BytesIO(body)).listdir()]
        if "encryptedpackage" in streams:  # Office wraps a docx, pptx or xlsx file like this to lock it.
            raise Rejected(Reason.ENCRYPTED)
        return _type_by_names(streams, _BY_STREAM) or "application/x-ole-storage"
    return None


def _type_by_names(names: list[str], patterns: Mapping[str, str]) -> str | None:
    listing = "\n".join(names)
    for media_type, pattern in patterns.items():
        if re.search(f"^(?:{pattern})$", listing, re.MULTILINE):
            return media_type
    return None


def _stated_type(archive: ZipFile) -> str | None:
    """OpenDocument names its type in a member. A template is read like any other document."""
    if "mimetype" not in archive.namelist() or (entry := archive.getinfo("mimetype")).file_size > _MAX_TYPE_LENGTH:
        return None
    stated = unpacked(archive, entry).decode("ascii", "replace").strip()
    stated = stated.removesuffix("-template")
    return stated if stated in FORMATS and stated.startswith("application/vnd.oasis.") else None
