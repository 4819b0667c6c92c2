"""The structure of printed pages, in PDF files that are drawn here."""

import random
import re
import textwrap
from itertools import pairwise

import pytest

from sitedex.document import Document
from sitedex.extract.formats.layout.page import Bookmark, Page, Piece, Type
from sitedex.extract.formats.layout.sections import lay_out
from sitedex.extract.formats.layout.spans import pieces_of
from tests.support.files import pdf_file, read

SENTENCES = [
    "The ferry leaves the north quay at high water and returns before the evening tide has turned.",
    "Passengers with bicycles board first, and wait on the lower deck until the ramp is raised.",
    "Tickets are sold at the harbour office, where the timetable for the season is on the wall.",
    "In fog or in a gale the master may cancel a crossing, and then every fare is paid back.",
]
FARES = [["Ticket", "Adult", "Child"], ["Single", "4.50", "2.00"], ["Dog", "", "1.00"], ["", "", "0.50"]]
FARES += [["Season", "120.00", "60.00"]]


def at(x, y, text, size=10, font="F"):
    """Counts from the top of the page."""
    return f"BT /{font} {size} Tf {x} {842 - y} Td ({text}) Tj ET "


def lines(y, text, x=70, width=80, size=10):
    return "".join(at(x, y + 1.2 * size * n, line, size) for n, line in enumerate(textwrap.wrap(text, width)))


def table(y, rows, lefts=(70, 200, 300), header="B"):
    """Cell by cell. A cell may have several lines."""
    drawn = ""
    for number, row in enumerate(rows):
        for left, cell in zip(lefts, row, strict=False):
            font = "F" if number else header
            drawn += "".join(at(left, y + 12 * n, line, font=font) for n, line in enumerate(cell.splitlines()))
        y += 6 + 12 * max(len(cell.splitlines()) for cell in row)
    return drawn


def prose(y, start=0):
    return lines(y, " ".join(SENTENCES[start:] + SENTENCES[:start]))


def markdown(document):
    return "\n\n".join(section.markdown or section.text for section in document.sections)


def rows_of(document):
    found = [line[1:-1].split("|") for line in markdown(document).splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row] for row in found if row[0] != " --- "]


def places(document):
    return [(section.anchor, section.headings) for section in document.sections]


def test_headings_and_the_title_come_from_the_type():
    first = at(70, 80, "Crossing the sound", 24, "B") + at(70, 130, "1 Sailings", 14, "B") + prose(155)
    first += at(70, 240, "1.1 In winter", font="B") + prose(260, 1)
    second = prose(200, 2) + at(70, 300, "2 Fares", 14, "B") + prose(325, 3)
    document = read(pdf_file([first, second], info="/Title(draft.docx)"), link_text="Download")
    title = "Crossing the sound"
    assert document.title == title
    assert places(document) == [
        ("page=1", [title]),
        ("page=1", [title, "1 Sailings"]),
        ("page=1", [title, "1 Sailings", "1.1 In winter"]),
        ("page=2", [title, "1 Sailings", "1.1 In winter"]),
        ("page=2", [title, "2 Fares"]),
    ]


def test_a_stated_title_wins_and_a_first_heading_is_none():
    page = at(70, 80, "Sailings", 16, "B") + prose(110)
    assert read(pdf_file([page], info="/Title(Tide tables)")).title == "Tide tables"
    assert read(pdf_file([page + at(70, 200, "Fares", 16, "B") + prose(230)]), link_text="Ferry").title == "Ferry"


def test_bookmarks_make_headings_of_their_lines_in_any_type():
    page = prose(100) + at(70, 200, "2") + at(95, 200, "Fares for cars") + at(70, 212, "and vans") + prose(230, 1)
    outline = [
        "<</Title(Fares for cars and vans)/Dest[6 0 R/XYZ 0 660 0]/First 5 0 R>>",
        "<</Title(Not printed)/Dest[6 0 R/FitH 500]>>",
    ]
    document = read(pdf_file([page + prose(400, 2)], catalog="/Outlines<</First 4 0 R>>", extra=outline))
    fares = "2 Fares for cars and vans"
    assert places(document) == [("page=1", []), ("page=1", [fares]), ("page=1", [fares, "Not printed"])]
    assert document.sections[2].text.startswith("Not printed\nTickets")


def test_paragraphs_lists_and_listings():
    page = prose(100) + prose(170, 1) + at(70, 240, "•") + at(88, 240, "Bring a coat") + at(70, 252, "• No fires")
    page += at(70, 280, "if fog:", font="M") + at(94, 292, "wait()", font="M")
    page += at(70, 320, "Harbour office") + at(70, 332, "North quay")
    assert markdown(read(pdf_file([page]))).split("\n\n") == [
        " ".join(SENTENCES),
        " ".join(SENTENCES[1:] + SENTENCES[:1]),
        "- Bring a coat\n- No fires",
        "```\nif fog:\n    wait()\n```",
        "Harbour office  \nNorth quay",
    ]


def test_a_paragraph_goes_on_in_the_next_column():
    text = " ".join(SENTENCES * 3)
    wrapped = textwrap.wrap(text, 45)
    half = next(index for index in range(12, 20) if wrapped[index][0].islower() and len(wrapped[index - 1]) > 42)
    page = lines(100, " ".join(wrapped[:half]), width=45) + lines(100, " ".join(wrapped[half:]), x=320, width=45)
    assert markdown(read(pdf_file([page]))) == text


def test_text_that_looks_like_markup_stays_text():
    text = "# <b>Fares</b> &amp; [more](x) *now*"
    document = read(pdf_file([at(70, 100, text)]))
    assert (document.content, document.sections[0].headings) == (text, [])
    assert markdown(document) == r"\# \<b>Fares\</b> \&amp; \[more\](x) \*now\*"


@pytest.mark.parametrize("header", ["B", "F"])
def test_a_table_keeps_its_empty_cells(header):
    document = read(pdf_file([prose(100) + table(180, FARES, header=header) + prose(280, 1)]))
    assert rows_of(document) == FARES
    assert " ".join(SENTENCES) in document.content


def test_cells_of_several_lines_and_a_table_after_another():
    rules = [["Who", "Rule"], ["Dogs and\nother pets", "On a lead, and\nnever in the sa-\nloon"], ["Cars", "Brakes on"]]
    document = read(pdf_file([table(200, rules, (70, 160)) + at(70, 285, "Table 2: Fares") + table(305, FARES)]))
    expected = [rules[0], ["Dogs and other pets", "On a lead, and never in the saloon"], rules[2]]
    assert rows_of(document) == expected + FARES


CREW = [["Role", "Name", "Home"], ["Pilot", "Ann", "Quay"], ["Cook", "Tom", "Pier"]]
BOATS = [["Boat", "Colour", "Berth"], ["Heron", "Blue", "Dock"], ["Otter", "Green", "Wall"]]


def headers_of(document):
    text = markdown(document).splitlines()
    return [above.strip("| ").split(" | ") for above, line in pairwise(text) if line.startswith("| ---")]


@pytest.mark.parametrize(
    "pages",
    [
        [table(200, CREW, header="F") + table(266, BOATS, header="F")],
        [table(200, CREW, header="F") + at(70, 254, "Fleet") + table(272, BOATS, (70, 180, 320), "F")],
        [table(700, CREW, header="F"), table(100, BOATS, (70, 210, 310), "F")],
        [table(200, CREW, (70, 130, 190)) + table(200, BOATS, (300, 360, 420))],
    ],
    ids=["below a space", "in other columns", "on the next page", "beside it"],
)
def test_neighbouring_tables_have_their_own_headers(pages):
    document = read(pdf_file(pages))
    assert (headers_of(document), rows_of(document)) == ([CREW[0], BOATS[0]], CREW + BOATS)


def test_a_space_between_groups_of_rows_parts_no_table():
    document = read(pdf_file([table(200, CREW) + table(266, BOATS, header="F")]))
    assert (headers_of(document), rows_of(document)) == ([CREW[0]], CREW + BOATS)


def test_a_header_that_repeats_itself_parts_tables_that_are_drawn_line_by_line():
    header = ["Ticket", "Price"]
    rows = [header * 2, ["Single", "4.50", "Dog", "1.00"], ["Return", "8.00"]]
    document = read(pdf_file([table(200, rows, (70, 150, 250, 330))]))
    assert rows_of(document) == [header, ["Single", "4.50"], ["Return", "8.00"], header, ["Dog", "1.00"]]


def test_bullets_that_chromium_draws_as_shapes():
    page = prose(100) + "78 643 3 3 re f " + at(88, 200, "Bring a coat") + "78 631 3 3 re S " + at(88, 212, "no fires")
    page += "70 591 12 1 re f " + at(88, 253, "A rule") + "75 561 9 9 re S " + at(88, 280, "A box")
    text = markdown(read(pdf_file([page], info="/Producer(Skia/PDF m140)")))
    assert text.split("\n\n")[1:] == ["- Bring a coat\n- no fires", "A rule", "A box"]


def test_a_narrow_gap_parts_cells_in_a_file_that_writes_its_spaces():
    rows = [["Ticket type", "Price"], ["Day return", "9.00"], ["Day return", "4.00"]]
    assert rows_of(read(pdf_file([prose(100) + table(200, rows, (70, 128))]))) == rows


def test_figures_that_are_set_right_stay_under_their_titles():
    rows = [
        ["Item", "In", "Out", "Unit"],
        ["Jam", "12", "", "jars"],
        ["Tea", "", "40", "boxes"],
        ["Oats", "", "35", "kg"],
    ]
    page = table(200, rows[:1], (70, 150, 230, 310), "F")
    page += "".join(table(218 + 18 * n, [row], (70, 217, 295, 310), "F") for n, row in enumerate(rows[1:]))
    assert rows_of(read(pdf_file([page]))) == rows


@pytest.mark.parametrize("is_repeated", [True, False])
def test_a_long_table_has_its_header_on_each_page(is_repeated):
    rest = table(60, FARES) if is_repeated else table(60, FARES[1:], header="F")
    assert rows_of(read(pdf_file([table(60, FARES), rest, rest]))) == FARES * 3


@pytest.mark.parametrize(
    "rows",
    [
        [["1.", "Buy a ticket."], ["2.", "Go on board."]],
        [["• Dogs", "on a lead"], ["• Cars", "in gear"]],
        [["Sailings . . . . . . . .", "3"], ["Fares . . . . . . . . . .", "5"]],
        [["a + b", "=", "c"], ["d", "=", "e + f"]],
    ],
    ids=["list", "bullets", "contents", "formulas"],
)
def test_not_everything_in_columns_is_a_table(rows):
    assert rows_of(read(pdf_file([table(200, rows, header="F")]))) == []


def test_running_headers_and_page_numbers_leave_the_text():
    chapters = ["Sailings"] * 3 + ["Fares", "Pets", "Pets"]
    pages = [
        at(70, 40, chapter, 8) + at(500, 40, str(n + 11), 8) + prose(90, n % 4) + at(70, 810, f"Sheet {n + 1} of 6", 8)
        for n, chapter in enumerate(chapters)
    ]
    document = read(pdf_file(pages))
    assert all(len(section.text) == len(" ".join(SENTENCES)) for section in document.sections)
    assert {"Sailings", "Fares", "Sheet 6 of 6"} < set(document.margins)


def test_what_is_repeated_in_large_type_or_with_other_figures_is_text():
    pages = [at(70, 60, "Results", 20) + prose(300, n) + at(70, 780, f"Total {n * 37}") for n in range(4)]
    pages += [at(70, 60, f"Article {n}", 12, "B") + prose(300, n) for n in range(4)]
    content = read(pdf_file(pages)).content
    assert [content.count(each) for each in ("Results", "Total", "Article")] == [4, 4, 4]


def test_a_footnote_does_not_break_into_a_sentence():
    first = lines(600, " ".join(SENTENCES) + " Every guest gets a jar of") + at(70, 760, "1 Only on Sundays.", 8)
    document = read(pdf_file([first, lines(90, "marmalade on leaving. " + SENTENCES[0])]))
    assert "a jar of\nmarmalade on leaving" in document.content
    assert [("Sundays" in each.text, "marmalade" in each.text) for each in document.sections] == [(1, 0), (0, 1)]


def random_page(chance, number):
    """Text on a coarse grid, so that rows, columns and repeats come about. No word stands twice."""
    spans, y = [], 20
    for index in range(chance.randrange(60)):
        y += chance.choice([0, 0, 0, 12, 12, 12, 30, -3, -24])
        left = chance.choice([50, 50, 62, 150, 250, 400])
        word = "w" + "".join(chr(ord("a") + int(digit)) for digit in f"{number}{index:02}") + "w"
        text = chance.choice(["{}", "{}.", "• {}", "1.2 {}", "{} " + "and so " * 9, "#", "7", "iv", "=", "Table 1 {}"])
        type = Type(chance.choice([0.5, 7, 10, 10, 10, 10, 18]), chance.random() < 0.2, chance.random() < 0.2)
        text = text.format(word)
        lefts = [left + 100 * n for n in range(len(text.split()))]
        spans.append(Piece(text, left, left + chance.choice([0, 10, 60, 300]), y, type, lefts))
    return Page(number, 400, pieces_of(spans))


def test_no_layout_loses_a_word_or_moves_it_to_another_page():
    word = re.compile("w[a-j]{3}w")
    for seed in range(400):
        chance = random.Random(seed)
        pages = [random_page(chance, number) for number in range(1, 5)]
        drawn = {each: page.number for page in pages for piece in page.pieces for each in word.findall(piece.text)}
        bookmarks = [
            Bookmark(each, chance.randint(1, 3), page) for each, page in drawn.items() if chance.random() < 0.03
        ]
        document = Document(content_type="application/pdf", file_type="pdf")
        lay_out(document, pages, bookmarks)
        assert set(word.findall(" ".join([document.content, *document.margins]))) == drawn.keys(), seed
        for each, number in drawn.items():
            anchors = [section.anchor for section in document.sections if each in section.text]
            assert f"page={number}" in anchors or not anchors, seed
