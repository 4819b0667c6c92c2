"""The text of one PDF page, line by line."""

import re

import pypdfium2 as pdfium

from sitedex.extract.formats.footnote_marks import part_footnote_marks
from sitedex.extract.formats.ligatures import expand_ligatures
from sitedex.extract.formats.pdf.accents import accent_edits
from sitedex.extract.formats.pdf.glyphs import LINE_END_HYPHEN, Glyphs
from sitedex.extract.formats.pdf.superscripts import missing_spaces

_BROKEN_LINE = re.compile(rf"{LINE_END_HYPHEN}(?<=\w.)\n?")
_NO_CHARACTER = re.compile(f"[\0\x02\x03{LINE_END_HYPHEN}]")  # What PDFium gives for a glyph that it cannot name.


def page_text(text_page: pdfium.PdfTextPage) -> str:
    glyphs = Glyphs(text_page)
    text, edits = glyphs.text, accent_edits(glyphs)
    edits |= {index: " " + edits.get(index, text[index]) for index in missing_spaces(glyphs)}
    if edits:
        text = "".join(edits.get(index, character) for index, character in enumerate(text))
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # Joins the pairs of surrogates.
    text = _BROKEN_LINE.sub("-\n", text.replace("\r\n", "\n"))
    return part_footnote_marks(expand_ligatures(_NO_CHARACTER.sub("", text)))
