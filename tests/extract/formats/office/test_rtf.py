"""The structure of an RTF file."""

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
