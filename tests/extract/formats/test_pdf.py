import pytest

from sitedex.extract.finishing import LIMITS
from sitedex.reasons import Reason
from tests.support.files import (
    PROPERTIES,
    links_of,
    pdf_file,
    pdf_stream,
    pdf_text,
    properties_of,
    read,
    rejection,
    xmp_packet,
)

PAGE = pdf_text("The ferry leaves at high water.")
PICTURE = "BI /W 1 /H 1 /CS /G /BPC 8 ID a EI"


def test_pages_properties_and_bookmarks():
    body = pdf_file(
        [pdf_text("The ferry leaves at high wa-", "ter from the café."), pdf_text("Page two")],
        info="/Title(Tide tables)/Author(Harbour office)/Keywords(tides, ferry)/CreationDate(D:20240306003000+01'00')",
        catalog="/Outlines<</First 4 0 R>>",
        extra=["<</Title(Departures)>>"],
    )
    document = read(body)
    assert (document.content_type, document.file_type) == ("application/pdf", "pdf")
    assert [(section.anchor, section.text) for section in document.sections] == [
        ("page=1", "The ferry leaves at high water from the café."),
        ("page=2", "Page two"),
    ]
    assert (properties_of(document), document.headings) == (PROPERTIES, ["Departures"])


def test_links_comments_and_form_fields():
    annotations = """<</Subtype/Link/Rect[68 775 120 792]/A<</S/URI/URI(../fares.html#top)>>>>
        <</Subtype/Link/Rect[0 0 1 1]/A<</S/URI/URI(file:///etc/passwd)>>>> <</Subtype/Link/Rect[0 0 1 1]/Dest[0/Fit]>>
        <</Subtype/Text/Rect[0 0 1 1]/Contents(Not in fog)>> <</Subtype/Widget/FT/Tx/Rect[0 0 1 1]/V(Two adults)>>
        <</Subtype/Widget/FT/Btn/Rect[0 0 1 1]/V/Off>>"""
    document = read(pdf_file([PAGE], annotations=annotations))
    assert links_of(document) == [("https://example.org/fares.html", "The ferry")]
    assert document.content.splitlines()[1:] == ["Not in fog", "Two adults"]


def test_a_title_in_xmp_is_the_file_s_and_not_that_of_a_picture():
    own = xmp_packet("<dc:title>Tide tables</dc:title><dc:format>application/pdf</dc:format>")
    packets = [pdf_stream(own), pdf_stream(xmp_packet("<dc:title>A gull</dc:title>"))]
    assert read(pdf_file([PAGE], catalog="/Metadata 4 0 R", extra=packets)).title == "Tide tables"


@pytest.mark.parametrize("title", ["", "untitled", "Microsoft Word - draft 7.docx", "Presentation1"])
def test_a_placeholder_is_no_title(title):
    assert read(pdf_file([PAGE], info=f"/Title({title})"), link_text="Timetable").title == "Timetable"


@pytest.mark.parametrize(
    ("date", "expected"), [("D:2024", "2024-01-01"), ("2024-03-05", "2024-03-05"), ("D:0", "None")]
)
def test_dates(date, expected):
    assert str(read(pdf_file([PAGE], info=f"/CreationDate({date})")).published_at)[:10] == expected


def test_a_scan_is_told_from_a_blank_file():
    scan, blank = rejection(pdf_file([PICTURE], info="/Title(Scan 12)")), rejection(pdf_file([""]))
    assert (scan.reason, blank.reason, blank.detail) == (Reason.NO_TEXT, Reason.NO_TEXT, None)
    assert "scanned" in scan.detail


@pytest.mark.parametrize(
    ("page", "is_scan"),
    [
        (f"q 595 0 0 842 0 0 cm {PICTURE} Q {PAGE}", True),
        (f"q 595 0 0 300 0 0 cm {PICTURE} Q q 595 0 0 300 0 300 cm {PICTURE} Q {PAGE}", True),
        (f"q 595 0 0 300 0 0 cm {PICTURE} Q {PAGE}", False),
        (f"q 595 0 0 842 0 0 cm {PICTURE} Q 3 Tr {PAGE}", False),
        (f"q 595 0 0 842 0 0 cm {PICTURE} Q {pdf_text(*['The ferry leaves at high water.'] * 30)}", False),
    ],
    ids=["stamped", "in strips", "a figure", "read before", "a background"],
)
def test_a_page_that_is_mostly_a_picture_is_a_scan(page, is_scan):
    document = read(pdf_file([page] * 3))
    assert document.scanned_pages == [1, 2, 3] * is_scan
    assert document.content.count("high water") >= 3


def test_a_password_is_needed():
    lock = f"<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
    assert rejection(pdf_file([PAGE], extra=[lock], trailer="/Encrypt 4 0 R/ID[(a)(a)]")).reason == Reason.ENCRYPTED


def test_a_damaged_page_costs_only_itself():
    document = read(pdf_file([PAGE, PAGE]).replace(b"4 0 R 6 0 R", b"4 0 R 9 0 R"))
    assert (document.content, document.truncation) == (
        "The ferry leaves at high water.",
        "1 of 2 pages read, 1 damaged",
    )


def test_reading_stops_at_the_limit(monkeypatch):
    monkeypatch.setitem(LIMITS, "content", 40)
    assert read(pdf_file([PAGE] * 5)).truncation == "2 of 5 pages read; content cut at 40 characters"
    assert [read(pdf_file([PAGE] * pages)).is_cut for pages in (1, 5)] == [False, True]


def drawn(operators, matrix="1 0 0 1 70 400"):
    """In the font's own encoding, which has loose accents and ligatures."""
    return read(pdf_file([f"BT /F 11 Tf {matrix} Tm {operators} ET"], encoding="")).content


def raised(text):
    return f" /F 7 Tf 4 Ts ({text}) Tj /F 11 Tf 0 Ts "


@pytest.mark.parametrize("matrix", ["1 0 0 1 70 400", "0 2 -2 0 300 70"], ids=["upright", "turned"])
@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        (r"[(un d) -111 (\302) 444 (e\256)] TJ", "un défi"),
        (r"[(cafe) 444 (\302) -111 (s)] TJ", "cafés"),
        (r"[(garc) 417 (\313) -84 (on na) 28 (\310) 305 (\365f)] TJ", "garçon naïf"),
        (r"[(voil) -111 (\301) 444 (a) -300 (tout)] TJ", "voilà tout"),
        (r"2 Ts 2.2 0 Td (\302) Tj 0 Ts -2.2 0 Td (Ecole) Tj", "École"),
        (r"(it\302s \301ls\301 ~x a^e) Tj", "it´s `ls` ~x a^e"),
        ("(sold jam) Tj" + raised("12") + "(, in 1999) Tj" + raised("3"), "sold jam 12, in 1999 3"),
        ("(the fair.) Tj" + raised("1,2") + "( Tea) Tj" + raised("a"), "the fair. 1,2 Tea a"),
        (raised("12") + "(Bitter jam) Tj", "12 Bitter jam"),
        ("(10) Tj" + raised("6") + "( or x) Tj" + raised("k") + "( or 5 m) Tj" + raised("-1"), "10⁶ or x^k or 5 m⁻¹"),
        ("(V) Tj /F 7 Tf -2 Ts (max) Tj /F 11 Tf 0 Ts ( of 83,190) Tj" + raised("2"), "V_max of 83,190 2"),
        ("(the 1) Tj" + raised("st") + "( km) Tj" + raised("2"), "the 1st km²"),
        ("(CO) Tj /F 7 Tf -2 Ts (2) Tj /F 11 Tf 0 Ts ( and mp) Tj (3) Tj", "CO₂ and mp3"),
    ],
)
def test_accents_and_raised_marks(operators, expected, matrix):
    assert drawn(operators, matrix).split() == expected.split()


def test_positions_hold_after_a_glyph_that_has_no_character():
    assert drawn(r"[(\003\003\003 caf) -111 (\302) 444 (e)] TJ") == "café"


def test_a_real_hyphen_stays_and_a_word_is_joined_across_pages():
    document = read(pdf_file([pdf_text("a brass-", "rimmed jar of marma-", "7"), pdf_text("lade for tea")]))
    assert [section.text for section in document.sections] == ["7\na brass-rimmed jar of marmalade", "for tea"]


def test_groff_has_its_spaces_where_the_gaps_are():
    page = "BT /F 12 Tf 70 780 Td (It i) Tj 3.3 Tc (sa) Tj 0 Tc (ferry to ) Tj -3.5 Tw (W ales.) Tj ET"
    assert read(pdf_file([page], info="/Creator(groff version 1.22.4)")).content == "It is a ferry to Wales."
