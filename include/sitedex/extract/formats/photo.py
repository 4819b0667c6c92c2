"""JPEG, PNG, TIFF and WebP, for what they say about themselves. Only OCR decodes their pixels."""

from io import BytesIO

from PIL import Image, UnidentifiedImageError

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats.properties import Properties, describe
from sitedex.extract.formats.properties.exif import exif_properties
from sitedex.extract.formats.properties.iptc import iptc_properties
from sitedex.extract.formats.properties.xmp import xmp_properties
from sitedex.reasons import Reason, Rejected

Image.MAX_IMAGE_PIXELS = None  # It would refuse a panorama. OCR has a limit of its own.


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    try:
        image = Image.open(BytesIO(download.body), formats=[document.file_type.upper()])
    except UnidentifiedImageError:
        raise Rejected(Reason.DAMAGED, "its header cannot be read") from None
    with image:
        packet = image.info.get("xmp")
        xmp = xmp_properties(packet) if isinstance(packet, bytes) else Properties()
        describe(document, xmp, iptc_properties(image), exif_properties(image), _png_properties(image))
        # So a photo without other metadata is still indexed, under its link's text or its name.
        document.metadata["dimensions"] = f"{image.width} × {image.height}"


def _png_properties(image: Image.Image) -> Properties:
    def text(key: str) -> str:
        return str(image.info.get(key, ""))

    return Properties(
        title=text("Title"), description=text("Description"), author=text("Author"), date=text("Creation Time")
    )
