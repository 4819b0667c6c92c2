"""The formats that sitedex reads. To add one, write a module in extract/formats, and give it a line in FORMATS."""

from typing import NamedTuple


class Format(NamedTuple):
    file_type: str
    module: str
    member: str | None = None  # A pattern for the name that tells this format from other zip containers.
    stream: str | None = None  # The same, among OLE containers.
    is_bundle: bool = False  # It holds other files.


_OOXML = "application/vnd.openxmlformats-officedocument"
_ODF = "application/vnd.oasis.opendocument"

FORMATS = {
    "text/html": Format("html", "html.page"),
    "text/plain": Format("txt", "plain"),
    "text/markdown": Format("md", "markdown"),
    "text/csv": Format("csv", "office.delimited"),
    "text/tab-separated-values": Format("tsv", "office.delimited"),
    "text/rtf": Format("rtf", "office.rtf"),
    "message/rfc822": Format("eml", "mail.mbox", is_bundle=True),
    "application/vnd.ms-outlook": Format("msg", "mail.outlook", stream=r"__properties_version1\.0", is_bundle=True),
    "application/zip": Format("zip", "zip_members", is_bundle=True),
    "application/pdf": Format("pdf", "pdf.file"),
    "application/msword": Format("doc", "office.word_and_slides", stream="worddocument"),
    "application/vnd.ms-powerpoint": Format("ppt", "office.word_and_slides", stream="powerpoint document"),
    "application/vnd.ms-excel": Format("xls", "office.xls", stream="workbook|book"),
    f"{_OOXML}.wordprocessingml.document": Format("docx", "office.word_and_slides", member=r"word/document\d*\.xml"),
    f"{_OOXML}.presentationml.presentation": Format("pptx", "office.word_and_slides", member=r"ppt/presentation\.xml"),
    f"{_OOXML}.spreadsheetml.sheet": Format("xlsx", "office.xlsx", member=r"xl/workbook\.xml"),
    f"{_ODF}.text": Format("odt", "office.opendocument.file"),
    f"{_ODF}.presentation": Format("odp", "office.opendocument.file"),
    f"{_ODF}.spreadsheet": Format("ods", "office.opendocument.file"),
    f"{_ODF}.graphics": Format("odg", "office.opendocument.file"),
    "application/vnd.ms-xpsdocument": Format("xps", "xps.package", member=r".*\.fdseq(/.*\.piece)?"),
    "application/oxps": Format("oxps", "xps.package"),  # Only its pages tell it from XPS.
    "application/epub+zip": Format("epub", "epub", member=r"meta-inf/container\.xml"),
    "image/jpeg": Format("jpeg", "photo"),
    "image/png": Format("png", "photo"),
    "image/tiff": Format("tiff", "photo"),
    "image/webp": Format("webp", "photo"),
}
BUNDLE_TYPES = {media_type for media_type, each in FORMATS.items() if each.is_bundle}
