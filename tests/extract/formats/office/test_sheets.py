"""Workbooks and CSV files as tables."""

import struct
from itertools import pairwise
from random import Random

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from sitedex.extract.finishing import LIMITS
from sitedex.extract.formats.office import sheets
from tests.support.files import markdown_of, ole_file, read, trails_of
from tests.support.office import xlsx

RULE = "| --- | --- | --- |"


def merges(*ranges):
    return "<mergeCells>" + "".join(f'<mergeCell ref="{each}"/>' for each in ranges) + "</mergeCells>"


def test_values_are_as_the_sheet_shows_them():
    styles = """<numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>"""
    cells = '<c s="1"><v>0.15</v></c><c s="2"><v>366</v></c><c s="3"><v>42</v></c><c t="b"><v>1</v></c>'
    cells += '<c t="e"><f>1/0</f><v>#DIV/0!</v></c><c r="AB1" t="s"><v>0</v></c><c><v>n/a</v></c>'
    strings = "<si><r><t>Low_x000D_</t></r><r><t>tide</t></r><rPh><t>guide</t></rPh></si>"
    document = xlsx([cells], settings='<workbookPr date1904="1"/>', styles=styles, strings=strings)
    assert document.content == "Fares\n15%\t1905-01-01\t00042\tTRUE\t#DIV/0!\tLow tide\tn/a"


def test_values_of_a_binary_workbook():
    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def part(kind, contents):
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + contents + record(10)

    styles = b"".join(record(0xE0, struct.pack("<HH16x", 0, code)) for code in (10, 14, 20))
    values = [0.125, 45356, 0.5]
    cells = b"".join(record(0x203, struct.pack("<HHHd", 0, n, n, value)) for n, value in enumerate(values))
    stream = part(5, styles + record(0x85, struct.pack("<I2xBx", 0, 5) + b"Fares")) + part(16, cells)
    assert markdown_of(read(ole_file({"Workbook": stream}))) == ["# Fares", "| 12.50% | 2024-03-05 | 12:00 |", RULE]


def test_a_title_and_a_header_of_two_rows():
    rows = [["Summer"], [], ["Route", "2024", ""], ["", "May", "June"], ["North", "4", "5"], ["", "", "6"]]
    assert markdown_of(xlsx(rows, merges("A1:C1", "A3:A4", "B3:C3", "A5:A6"))) == [
        *("# Fares", "Summer", "| Route | 2024 May | 2024 June |", RULE, "| North | 4 | 5 |", "| North |  | 6 |")
    ]


@pytest.mark.parametrize("header", ["Route,Adult,Child", ",Adult,Child"])
@pytest.mark.parametrize("above", ["", "Fares\n", "Fares,,\n,,\n\n", "Fares\nSaved:,2024-03-05\n\n"])
@pytest.mark.parametrize("margin", ["", ",,"])
def test_the_header_is_found_under_a_title(header, above, margin):
    text = "".join(f"{margin}{line}\n" for line in f"{above}{header}\nNorth,,2\n,,\nSouth,4,3\nWest,5,3".split("\n"))
    assert markdown_of(read(text.encode(), "a.csv"))[-5:] == [
        *(f"| {header.replace(',', ' | ')} |", RULE, "| North |  | 2 |", "| South | 4 | 3 |", "| West | 5 | 3 |")
    ]


FARES, STAFF = "Route,Adult,Child\nNorth,4,2\nSouth,5,3\n", "Name,Role,Port\nAnn,Mate,Hull\nBob,Cook,Deal\n"


def headers_of(document):
    return [line for line, below in pairwise(markdown_of(document)) if below.startswith("| ---")]


@pytest.mark.parametrize("between", ["\n", ",,\n\nWinter\n", "Winter\n", "\nWinter\nIn pounds\n\n"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FARES, "Boat,Seats,Crew\nTern,40,2"),
        (FARES, "Boat,2024,2025\nTern,£40.50,12%"),
        (FARES, STAFF),
        (FARES, "Route,2025-01-01,2025-02-01\nWest,4,2"),
        (STAFF, FARES),
        (STAFF, "Name,Boat,Shift\nCy,Tern,Late"),
        (STAFF, "Boat,Kind,Port,Flag\nTern,Ferry,Hull,Red"),
        (STAFF, "Boat,Kind\nTern,Ferry\nGull,Tug"),
        ("Rate,Value\nTax,20%\n", FARES),
    ],
)
def test_tables_below_each_other_keep_their_own_headers(first, between, second):
    document = read(f"{first}{between}{second}".encode(), "a.csv")
    assert headers_of(document) == [f"| {each.splitlines()[0].replace(',', ' | ')} |" for each in (first, second)]
    assert not any(line.startswith("| Winter") for line in markdown_of(document))


@pytest.mark.parametrize("between", ["\n", "\nWinter\n"])
@pytest.mark.parametrize(
    ("table", "more"),
    [
        (FARES, "West,6,3\nTotal,15,8"),
        (FARES, "West,n/a,-\nEast,6,3"),
        (FARES, "West,closed,closed\nEast,6,3"),
        (FARES, "West,unknown,free\nEast,6,3"),
        (STAFF, "Cy,Mate\nDi,Cook\nEd,Cook"),
        (STAFF, "Cy,Mate,Hull\nDi,Cook,Deal"),
        ("Boat,Built\nTern,1999\nGull,2004\n", "Swan,2010\nDuck,2011"),
    ],
)
def test_groups_of_rows_stay_one_table(table, between, more):
    assert len(headers_of(read(f"{table}{between}{more}".encode(), "a.csv"))) == 1


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Fares,,,March\nRoute,Adult,Child,Dog\nNorth,4,2,1", "| Route | Adult | Child | Dog |"),
        ("Route,,,,Sum\nNorth,1,2,3,6\nSouth,1,2,3,6", "| Route |  |  |  | Sum |"),
        ("Route,Fare\nNorth,4\nSouth,5,,Tax,Rate\nWest,5,,Port,2\nEast,5,,Fuel,3", "| Route | Fare |  |  |"),
    ],
)
def test_the_header_is_the_row_that_names_the_values(text, header):
    assert headers_of(read(text.encode(), "a.csv")) == [header]


def test_a_bold_row_after_a_gap_is_a_header():
    styles = '<fonts><font/><font><b/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>'
    bold = '<c s="1" t="str"><v>Boat</v></c><c s="1" t="str"><v>Kind</v></c>'
    document = xlsx([["Name", "Role"], ["Ann", "Mate"], [], bold, ["Tern", "Ferry"]], styles=styles)
    assert (headers_of(document), trails_of(document)) == (["| Name | Role |", "| Boat | Kind |"], [["Fares"]])


def test_any_cell_is_shown_as_its_own_text():
    random = Random(1)
    pieces = ["|", "\\", "*", "_", "`", "<b>", "&amp;", "[a](b)", "~~", "#", "-", "1.", "x", " ", "\n"]
    for _ in range(50):
        rows = [["".join(random.choices(pieces, k=4)) + "x" for _ in range(3)] for _ in range(3)]
        text = "sep=,\n" + "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
        [section] = read(text.encode(), "a.csv").sections
        shown = LexborHTMLParser(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(section.markdown))
        expected = [" ".join(cell.split()) for row in rows for cell in row]
        assert [cell.text() for cell in shown.css("th, td")] == expected


def test_a_long_sheet_goes_on_in_sections_that_have_its_name_and_header(monkeypatch):
    monkeypatch.setattr(sheets, "_SECTION_SIZE", 100)
    rows = [["Route", "Adult", "Child"], *([f"R{n}", "", str(n)] for n in range(50))]
    document = xlsx(rows)
    assert document.content.splitlines() == ["Fares", *map("\t".join, rows)]
    assert trails_of(document) == [["Fares"]] * 4
    assert all(f"| Route | Adult | Child |\n{RULE}\n" in section.markdown for section in document.sections)


def test_reading_stops_at_the_limits(monkeypatch):
    monkeypatch.setattr(sheets, "_SECTION_SIZE", 100)
    monkeypatch.setattr(sheets, "_MAX_CELLS", 60)
    rows = [["a", "b"]] * 200 + ["<c><v>never read</v></c>"]
    assert (xlsx(rows).truncation, xlsx(rows).is_cut) == ("sheets cut at 60 cells", True)
    monkeypatch.setitem(LIMITS, "content", 50)
    assert (xlsx(rows).truncation, xlsx(rows).is_cut) == ("content cut at 50 characters", True)
