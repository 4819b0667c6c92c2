"""The structure of an RTF file."""

import pytest

from tests.support.files import markdown_of, read, trails_of

STYLES = rb"{\stylesheet{\s1\b\fs32 heading 1;}{\s2\i Heading 2;}{\s15\fs56 Title;}{\s16\fs20 Book Title;}}"


def test_a_title_and_headings_with_their_numbers():
    body = rb"""\pard\plain\s15\b Rules\par\pard\plain\s1{\listtext\pard\plain Article I\tab}\b\i Fares\par
\pard\plain\s2 Dogs\par\pard\plain{\pntext (a)\tab}Small ones\par"""
    document = read(rb"{\rtf1" + STYLES + body + b"}", link_text="Download")
    assert trails_of(document) == [["Rules"], ["Article I Fares"], ["Article I Fares", "Dogs"]]
    assert (document.title, markdown_of(document)[-1]) == ("Rules", "- (a) Small ones")


def test_a_table_with_an_empty_cell():
    row = rb"\trowd\cellx900\cellx1800\cellx2700\intbl %s\cell %s\cell %s\cell\row"
    document = read(rb"{\rtf1" + row % (b"Route", b"Adult", b"Child") + row % (b"North", b"", b"2") + b"}")
    assert markdown_of(document) == ["| Route | Adult | Child |", "| --- | --- | --- |", "| North |  | 2 |"]


def test_hidden_and_deleted_text_is_left_out_but_bold_italics_are_not():
    body = rb"{\rtf1 Pay {\v never }{\deleted 4{\super 2}\nosupersub 1}"
    body += rb"{\b\i 5} \v at\v0 now, C:\\bin\\v{\*\annotation Or 6?}}"
    assert read(body).content == "Pay 5 now, C:\\bin\\v\nComment: Or 6?"


def test_the_check_boxes_of_a_form():
    box = rb"{\field{\*\fldinst {FORMCHECKBOX }{{\*\formfield{\fftype1\ffres%d\ffdefres%d}}}}{\fldrslt }}"
    body = box % (25, 1) + b" Car " + box % (0, 1) + b" Van " + box % (1, 0) + b" Bus"
    assert read(rb"{\rtf1 %s}" % body).content == "☒ Car ☐ Van ☒ Bus"


def test_a_power_that_is_raised_by_hand():
    assert read(rb"{\rtf1 10{\up8\fs14 3} of H\dn6 2\dn0 O {\up8 in a line}}").content == "10³ of H₂O in a line"


LISTS = rb"""{\*\listtable
{\list{\listlevel\levelnfc1\levelstartat1{\leveltext\leveltemplateid7\'03\'a7 \'00;}{\levelnumbers\'03;}}
{\listlevel\levelnfc22\levelstartat1{\leveltext\'03\'00.\'01;}}{\listlevel\levelnfc23{\leveltext\'01o;}}\listid-5}
{\list{\listlevel\levelnfc0\levelstartat1{\leveltext\'02\'00.;}}\listid6}}
{\*\listoverridetable{\listoverride\listid-5\ls1}{\listoverride\listid6\ls2}
{\listoverride\listid6{\lfolevel\listoverridestartat\levelstartat7}\ls3}}"""


@pytest.mark.parametrize("deleted", [rb"{\deleted Old\par}", rb"{\deleted Old}\par"], ids=["Word", "LibreOffice"])
def test_a_deleted_heading_has_no_number_and_does_not_count(deleted):
    body = rb"\pard\s1\ls1 Fares\par\pard\s2\ls1\ilvl1 Cars\par{\listtext I.02\tab}%s Dogs\par" % deleted
    document = read(rb"{\rtf1" + STYLES + LISTS + body + rb"\pard\ls1\ilvl2 Wet\par}")
    assert markdown_of(document) == ["# § I Fares", "## I.01 Cars", "## I.02 Dogs", "- Wet"]


def test_a_list_counts_through_cells_and_restarts():
    row = rb"\trowd\cellx900\cellx1800\pard\intbl %s\cell\pard\intbl %s\cell\row"
    body = (
        rb"\ls2\ldblquote Pay\rdblquote{\footnote\pard Now\par}\par"
        + row % (b"No", b"Step")
        + row % (rb"\ls2", b"Board")
    )
    document = read(rb"{\rtf1" + LISTS + body + rb"\pard\ls2 Sit\par\sect\ls3 Land\par\ls2 Go}")
    assert markdown_of(document) == [
        *(
            r"1. “Pay” \[1\]",
            r"\[1\] Now",
            "| No | Step |",
            "| --- | --- |",
            "| 2. | Board |",
            "3. Sit",
            "7. Land",
            "8. Go",
        )
    ]


def test_a_drop_down_list_shows_its_choice_once():
    field = rb"{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl Car}{\*\ffl Van}}}}{\fldrslt %s}}"
    assert read(rb"{\rtf1 %s or %s}" % (field % b"Van", field % b"")).content == "Van or Van"
