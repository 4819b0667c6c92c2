"""Turns one download into one document. This runs in a parser child."""

from sitedex.config import Defaults, ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.fields import url_fields
from sitedex.extract.finishing import finish
from sitedex.extract.member_rules import MemberRules
from sitedex.extract.single_file import blank_document, read_single_file
from sitedex.file_types.formats import BUNDLE_TYPES
from sitedex.sandbox.child import deadline_paused


def read_document(
    download: Download,
    settings: ExtractSettings,
    ocr_languages: tuple[str, ...] = (),
    member_rules: MemberRules | None = None,
) -> Document:
    """Raises Rejected when there is nothing to index."""
    document = blank_document(download)
    if document.content_type in BUNDLE_TYPES:
        with deadline_paused():
            from sitedex.extract.bundles import BundleReader
        BundleReader(settings, ocr_languages, member_rules or MemberRules.of(Defaults())).read(download, document)
    else:
        read_single_file(download, settings, document, ocr_languages)
    document.fields |= url_fields(download.url, settings.fields)
    return finish(document, download)
