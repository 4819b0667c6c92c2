"""With the real Tesseract, which `make test` installs."""

import os
import random
import zlib
from io import BytesIO

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw, ImageFont

from sitedex.config import ExtractSettings, Site
from sitedex.document import Download
from sitedex.errors import UsageError
from sitedex.extract.ocr import pictures, scans, tesseract
from sitedex.extract.reader import read_document
from sitedex.orchestration.preflight import check_requirements
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from tests.support.files import last_lines, pdf_file, pdf_text, zipped
from tests.support.website import Response

pytestmark = pytest.mark.heavy

LINE = "The ferry leaves at high water."
MEMORY = 1_000_000_000
# It hangs on its first page, and crashes on its third and fifth.
MISBEHAVING_TESSERACT = r"""#!/bin/sh
[ "$1" = --list-langs ] && printf 'Languages:\neng\n' && exit
while read picture && read blank; do
    echo >> "$0.pages"; n=$(wc -l < "$0.pages")
    [ $n -eq 1 ] && exec sleep 600
    [ $n -eq 3 -o $n -eq 5 ] && echo Broken >&2 && exit 1
    printf '1\t\n5\t1\t1\t1\t1\t1\t0\t0\t9\t9\t96\tpage%d\n1\t\n' $n
done"""


def sheet(text=LINE, mode="L", paper="white", ink="black"):
    picture = Image.new(mode, (1300, 100 + 60 * len(text.splitlines())), paper)
    ImageDraw.Draw(picture).text((50, 50), text, ink, ImageFont.load_default(40), spacing=20)
    return picture


def saved(kind, first, *others, **options):
    file = BytesIO()
    first.save(file, kind, **options, **({"save_all": True, "append_images": others} if others else {}))
    return file.getvalue()


def inline_picture(picture):
    pixels = zlib.compress(picture.tobytes()).hex()
    return f"BI /W {picture.width} /H {picture.height} /CS /G /BPC 8 /F [/AHx /Fl] ID {pixels}>\nEI"


def merged(*bodies):
    whole, file = pdfium.PdfDocument.new(), BytesIO()
    for body in bodies:
        whole.import_pages(pdfium.PdfDocument(body))
    whole.save(file)
    return file.getvalue()


def arguments(body, languages=("eng",)):
    return Download("https://example.org/scan", body), ExtractSettings(), languages


def read(body, languages=("eng",)):
    return read_document(*arguments(body, languages))


def test_a_scan_in_an_archive():
    with ParserPool(1, 60, MEMORY) as pool:
        document = pool.call(read_document, *arguments(zipped({"scan.pdf": saved("PDF", sheet(), resolution=200)})))
    assert (last_lines(document), document.truncation) == (
        [(["scan.pdf"], LINE)],
        "scan.pdf: text by OCR on 1 of 1 pages",
    )


def test_only_pages_without_text_are_read():
    scan = saved("PDF", sheet("A jar of bitter marma-\nlade is on the table."), resolution=200)
    body = merged(pdf_file([pdf_text("Typed words"), ""]), scan)
    document = read(body)
    assert [(section.anchor, section.text) for section in document.sections] == [
        ("page=1", "Typed words"),
        ("page=3", "A jar of bitter marmalade is on the table."),
    ]
    assert document.ocr_note == "text by OCR on 1 of 1 pages"
    assert read(body, ()).ocr_note == "scanned pages, which need the setting ocr: 1"


def test_a_scanned_page_stands_under_its_bookmark():
    page = f"q 595 0 0 73 0 500 cm {inline_picture(sheet())} Q"
    body = pdf_file([page], catalog="/Outlines<</First 4 0 R>>", extra=["<</Title(Sailings)/Dest[5 0 R/Fit]>>"])
    assert [(section.headings, section.text) for section in read(body).sections] == [(["Sailings"], LINE)]
    with pytest.raises(Rejected, match="need the setting ocr"):
        read(body, ())


def test_a_scan_with_a_stamp_keeps_both_texts_once():
    picture = f"q 595 0 0 73 0 500 cm {inline_picture(sheet('# <b> ' + LINE))} Q"
    paper = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID ff>\nEI Q"
    (section,) = read(pdf_file([f"{paper} {picture} {pdf_text('Received in March')}"])).sections
    assert (section.anchor, section.text) == ("page=1", f"Received in March\n# <b> {LINE}")
    assert section.markdown == f"Received in March\n\n\\# \\<b> {LINE}"


def turned_photo():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved("JPEG", sheet(mode="RGB").rotate(90, expand=True), exif=exif)


@pytest.mark.parametrize(
    "image",
    [
        turned_photo,
        lambda: saved("PNG", sheet(mode="RGBA", paper=(0, 0, 0, 0))),
        lambda: saved("PNG", sheet(mode="I", paper=60000, ink=9000).convert("I;16")),
        lambda: saved("WEBP", sheet().resize((400, 49)), lossless=True),
    ],
    ids=["turned by EXIF", "transparent", "16 bits", "small"],
)
def test_images_as_they_are_saved(image):
    assert read(image()).content.rstrip(".") == LINE.rstrip(".")


def test_every_page_of_a_fax(monkeypatch):
    monkeypatch.setattr(scans, "MAX_PAGES", 2)
    pages = [sheet(text).resize((1300, 80)).point(lambda grey: 255 * (grey > 128), "1") for text in (LINE, "Fog", "Up")]
    document = read(saved("TIFF", *pages, compression="group4", dpi=(204, 98)))
    assert document.content.splitlines() == [LINE, "Fog"]
    assert document.ocr_note == "text by OCR on 2 of 3 pages; only the first 2 were read"
    assert document.is_cut


def test_a_page_that_is_upside_down():
    assert LINE in read(saved("PNG", sheet("\n".join([LINE] * 5)).rotate(180))).content


def test_a_picture_without_words():
    noise = Image.frombytes("L", (40, 30), random.Random(1).randbytes(1200)).resize((400, 300))
    photo = read(saved("JPEG", noise))
    assert (photo.content, photo.ocr_note, photo.title) == ("", "OCR found no text", "scan")
    with pytest.raises(Rejected, match="OCR found no text"):
        read(saved("PDF", Image.new("L", (900, 100), "white")))


def test_an_image_that_cannot_be_decoded_keeps_its_properties(monkeypatch):
    body = saved("PNG", sheet())
    assert "page 1 cannot be decoded" in read(body[:500]).ocr_note
    monkeypatch.setattr(pictures, "MAX_DECODED_PIXELS", 1000)
    assert "more than 1,000 pixels" in read(body).ocr_note


def test_a_page_that_hangs_or_crashes_costs_only_itself(tmp_path, monkeypatch):
    (tmp_path / "tesseract").write_text(MISBEHAVING_TESSERACT)
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with ParserPool(1, 4, MEMORY) as pool:
        document = pool.call(read_document, *arguments(saved("PDF", *[sheet()] * 4)))
        with pytest.raises(Rejected) as raised:
            pool.call(read_document, *arguments(saved("PDF", sheet())))
    assert document.content == "page2\npage4"
    assert document.ocr_note == "text by OCR on 2 of 4 pages; 2 failed: reading it took longer than parser_timeout"
    assert (raised.value.reason, raised.value.detail) == (Reason.PARSER_CRASH, "Tesseract: Broken")


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    (tmp_path / "apt-get").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(UsageError, match=r"lacks no_such, and has .*eng.*install -y tesseract-ocr-no-such`"):
        check_requirements(Site(name="scans", ocr="eng+no_such"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tesseract, "conda_prefix", lambda: tmp_path)
    with pytest.raises(UsageError, match=r"needs Tesseract.*install -y tesseract-ocr`"):
        check_requirements(Site(name="scans", ocr=True))
    check_requirements(Site(name="plain"))


@pytest.mark.parametrize(
    ("given", "languages"),
    [("true", ("eng",)), ("no", ()), ("deu", ("deu",)), (["deu", "chi_sim"], ("deu", "chi_sim"))],
)
def test_the_setting(given, languages):
    assert Site(name="scans", ocr=given).ocr == languages


@pytest.mark.parametrize("given", ["de", "--help", ["eng deu"]])
def test_a_wrong_language(given):
    with pytest.raises(ValueError, match="such as eng, deu"):
        Site(name="scans", ocr=given)


def test_turning_it_on_reaches_a_file_that_was_skipped(index, website):
    website.add("/", links=["/scan.pdf"])
    website["/scan.pdf"] = Response(saved("PDF", sheet(), resolution=200), headers={"ETag": '"1"'})
    index.crawl()
    assert index.state("/scan.pdf") == ("skipped", "no_text")
    index.settings["ocr"] = True
    index.crawl()
    assert index.find('"high water"') == {"/scan.pdf"}
    assert any("text by OCR" in (step.detail or "") for step in index.lineage("/scan.pdf"))
