"""The formats that sitedex reads. To add one, write a module in extract/formats, and give it a line in FORMATS."""

from typing import NamedTuple


class Format(NamedTuple):
    file_type: str
    module: str
    member: str | None = None  # A pattern for the name that tells this format from other zip or OLE containers.


_OOXML = "application/vnd.openxmlformats-officedocument"
_ODF = "application/vnd.oasis.opendocument"

FORMATS = {
    "text/html": Format("html", "html.page"),
    "text/plain": Format("txt", "plain"),
    "text/markdown": Format("md", "markdown"),
    "text/csv": Format("csv", "delimited"),
    "text/tab-separated-values": Format("tsv", "delimited"),
    "text/rtf": Format("rtf", "rtf"),
    "message/rfc822": Format("eml", "mail"),
    "application/pdf": Format("pdf", "pdf.file"),
    "application/msword": Format("doc", "office", member="worddocument"),
    "application/vnd.ms-powerpoint": Format("ppt", "office", member="powerpoint document"),
    "application/vnd.ms-excel": Format("xls", "office", member="workbook|book"),
    f"{_OOXML}.wordprocessingml.document": Format("docx", "office", member=r"word/document\d*\.xml"),
    f"{_OOXML}.presentationml.presentation": Format("pptx", "office", member=r"ppt/presentation\.xml"),
    f"{_OOXML}.spreadsheetml.sheet": Format("xlsx", "office", member=r"xl/workbook\.xml"),
    f"{_ODF}.text": Format("odt", "opendocument"),
    f"{_ODF}.presentation": Format("odp", "opendocument"),
    f"{_ODF}.spreadsheet": Format("ods", "opendocument"),
    f"{_ODF}.graphics": Format("odg", "opendocument"),
    "application/vnd.ms-xpsdocument": Format("xps", "xps.package", member=r".*\.fdseq(/.*\.piece)?"),
    "application/epub+zip": Format("epub", "epub", member=r"meta-inf/container\.xml"),
    "image/jpeg": Format("jpeg", "photo"),
    "image/png": Format("png", "photo"),
    "image/tiff": Format("tiff", "photo"),
    "image/webp": Format("webp", "photo"),
}
