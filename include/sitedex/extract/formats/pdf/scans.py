"""Tells a page whose words are in a picture."""

import pypdfium2 as pdfium
from pypdfium2 import raw

_MAX_OBJECTS_ON_A_BLANK_PAGE = 20  # Such as a background and some rules.
_MAX_STAMP_LENGTH = 600  # In characters. A page with more has its own text, over a background or from an earlier OCR.
_MIN_PICTURE_SHARE = 0.5


def is_scan(page: pdfium.PdfPage, text: str) -> bool:
    if not any(map(str.isalnum, text)):
        return _shows_something(page)
    return len(text) <= _MAX_STAMP_LENGTH and _is_mostly_a_picture(page) and not _has_hidden_text(page)


def _shows_something(page: pdfium.PdfPage) -> bool:
    """A picture, or letters that are drawn as shapes."""
    objects = enumerate(page.get_objects())
    return any(each.type == raw.FPDF_PAGEOBJ_IMAGE or count >= _MAX_OBJECTS_ON_A_BLANK_PAGE for count, each in objects)


def _is_mostly_a_picture(page: pdfium.PdfPage) -> bool:
    """Some scanners store their picture in strips."""
    width, height = page.get_size()
    area: float = sum(map(_area, page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])))
    return bool(area > _MIN_PICTURE_SHARE * width * height)


def _area(picture: pdfium.PdfObject | None) -> float:
    """A picture is a square of one unit, which its own matrix scales, and those of the forms that it is in."""
    area = 1.0
    while picture:
        matrix = picture.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        picture = picture.container
    return area


def _has_hidden_text(page: pdfium.PdfPage) -> bool:
    """Programs for OCR put what they have read there."""
    texts = page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT])
    return any(raw.FPDFTextObj_GetTextRenderMode(each) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for each in texts)
