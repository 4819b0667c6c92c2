"""CSV, Markdown and RTF."""

import csv
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.extract.finishing import LIMITS
from tests.support.files import PROPERTIES, links_of, properties_of, read

cells = st.text('ab,;|" é', max_size=5).map(lambda text: f"x{text}x")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.lists(cells, min_size=3, max_size=3), max_size=4), st.sampled_from(",;\t|"))
def test_a_table_reads_the_same_with_any_separator(rows, separator):
    rows = [["Fares in summer"], [], ["who", "fare", "note"], *rows]
    file = StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    expected = ["\t".join(" ".join(cell.split()) for cell in row) for row in rows if row]
    assert read(file.getvalue().encode("utf-8-sig"), "a.csv").content.splitlines() == expected


@pytest.mark.parametrize(
    "text", ["who;fare\nadult;4,5\n;\n", "sep=^\r\nwho^fare\r\nadult^4,5", 'who, fare\nadult, "4,5"']
)
def test_csv_as_it_is_saved(text):
    assert read(text.encode(), "a.csv").content == "who\tfare\nadult\t4,5"


def test_markdown_with_front_matter():
    matter = (
        "---\r\nTitle: Tide tables\r\nauthor: Harbour office\r\ntags: [tides, ferry]\r\ndate: 2024-03-05\r\n---\r\n"
    )
    document = read(f"{matter}# Fares\n\nThe **fer**ry [sails](../times).\n\n    <code>\n".encode(), "a.md")
    assert (document.content, document.headings) == ("Fares\nThe ferry sails.\n<code>", ["Fares"])
    assert (properties_of(document), links_of(document)) == (PROPERTIES, [("https://example.org/times", "sails")])


def test_markdown_that_opens_with_a_rule_loses_nothing():
    document = read(b"---\nNo dogs\n\n---\n# Fares\n", "a.md")
    assert (document.title, document.content) == ("Fares", "No dogs\nFares")


def test_rtf_with_all_its_parts():
    document = read(
        rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}}
{\info{\title Tide tables}{\author Harbour office}{\keywords tides, ferry}{\creatim\yr2024\mo3\dy5}}
{\header Above}The\b{\footnote Below \{1\}} {\field{\*\fldinst HYPERLINK "/ferry"}{\fldrslt ferry}}\par
{\pict\bin3 }}}}\trowd\cellx900\cellx1800\intbl Adult\cell {\f1\'e4\'e0}\cell\row\pard
{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Boxed \u-10180?\u-8438?}}{\shprslt Boxed}}}"""
    )
    assert document.content.splitlines() == ["The [1] ferry", "[1] Below {1}", "Adult", "да", "Boxed 🌊", "Above"]
    assert (properties_of(document), links_of(document)) == (PROPERTIES, [("https://example.org/ferry", "ferry")])


def test_rtf_with_raw_bytes_and_no_end():
    assert read(r"{\rtf1\ansi\ansicpg1251 Паром {\b идёт".encode("cp1251")).content == "Паром идёт"


def test_markdown_is_cut_though_its_text_would_fit(monkeypatch):
    monkeypatch.setitem(LIMITS, "content", 20)
    assert [read(b"**Ebb** **tide** " * times, "tides.md").is_cut for times in (1, 2)] == [False, True]
