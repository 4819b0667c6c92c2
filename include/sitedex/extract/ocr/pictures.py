"""Makes grey pictures, of a size that suits Tesseract, from a PDF's pages and from image files."""

import math
from contextlib import closing
from io import BytesIO

import pypdfium2 as pdfium
from PIL import Image, ImageOps

from sitedex.reasons import Reason, Rejected

MAX_PIXELS = 50_000_000  # A larger picture is scaled down.
MAX_DECODED_PIXELS = 150_000_000  # A larger image file is refused.
_POINTS_IN_AN_INCH = 72
_MAX_DPI = 300  # More takes longer, and reads no better.
_MIN_PAGE_SIDE = 2200  # In pixels, of the longer side: about 200 dpi on office paper.
_SMALL_IMAGE_SIDE = 1200  # Up to this it may be a screenshot, whose letters are too small as they are.


class PdfPictures:
    def __init__(self, body: bytes) -> None:
        self._pdf = pdfium.PdfDocument(body)

    def picture(self, number: int) -> Image.Image:
        with closing(self._pdf[number - 1]) as page:
            _hide_words(page)
            width, height = page.get_size()
            scale = max(_scan_scale(page), _MIN_PAGE_SIDE / max(width, height))
            scale = min(scale, math.sqrt(MAX_PIXELS / (width * height)))
            # The size is rounded up. With one pixel more than the scan has, all of it would be blurred.
            bitmap = page.render(scale=scale * (1 - 1e-5), grayscale=True)
            picture: Image.Image = bitmap.to_pil().convert("L")
            return picture

    def close(self) -> None:
        self._pdf.close()


def _hide_words(page: pdfium.PdfPage) -> None:
    """Those that the page holds as text are read already."""
    if any(map(str.isalnum, page.get_textpage().get_text_range())):
        for text in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_TEXT]):
            pdfium.raw.FPDFPageObj_SetIsActive(text, False)


def _scan_scale(page: pdfium.PdfPage) -> float:
    """Pixels for each point, as in the page's finest image."""
    scales = []
    for image in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        scales.append(max(image.get_px_size()) / max(right - left, top - bottom, 1))
    return min([_MAX_DPI / _POINTS_IN_AN_INCH, max(scales, default=math.inf)])


class ImagePictures:
    def __init__(self, body: bytes, file_type: str) -> None:
        self._image = Image.open(BytesIO(body), formats=[file_type.upper()])
        # The frames of other formats are an animation, or a camera's previews.
        self.count: int = getattr(self._image, "n_frames", 1) if file_type == "tiff" else 1

    def picture(self, number: int) -> Image.Image:
        self._image.seek(number - 1)
        if self._image.width * self._image.height > MAX_DECODED_PIXELS:
            raise Rejected(Reason.TOO_LARGE, f"more than {MAX_DECODED_PIXELS:,} pixels")
        grey = _grey(ImageOps.exif_transpose(self._image))
        across, down = self._image.info.get("dpi", (0, 0))
        stretch = 2 if across > 1.5 * down > 0 else 1  # A fax may have half as many rows in an inch as columns.
        width, height = grey.width, grey.height * stretch
        scale = min(2 if max(width, height) <= _SMALL_IMAGE_SIDE else 1, math.sqrt(MAX_PIXELS / (width * height)))
        return grey.resize((math.ceil(width * scale), math.ceil(height * scale)))

    def close(self) -> None:
        self._image.close()


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # With 16 bits, of which `convert` would keep only the darkest values.
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:  # Its clear parts often hold black, like the letters.
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")
    return image.convert("L")
