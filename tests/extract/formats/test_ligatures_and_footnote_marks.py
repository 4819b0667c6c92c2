import pytest

from sitedex.extract.formats.footnote_marks import part_footnote_marks
from sitedex.extract.formats.ligatures import expand_ligatures
from tests.support.files import office_package, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ﬁne oﬃce staﬀ", "fine office staff"),
        ("\x1cne o\x1ece sta\x1b, \x0cve \rags", "fine office staff, five flags"),
        ("informaƟon on Ɵdes, aŌer", "information on tides, after"),
        ("Ōsaka \x0f x\x0b \x0cy", "Ōsaka \x0f x\x0b \x0cy"),
    ],
)
def test_ligatures(text, expected):
    assert expand_ligatures(text) == expected


def test_superscript_digits():
    assert part_footnote_marks("jam¹² at 3 km², 10⁶ times.⁴ ⁵") == "jam ¹² at 3 km², 10⁶ times. ⁴ ⁵"


def test_raised_text_in_rtf():
    assert read(rb"{\rtf1 jam{\super\b 12} on the 1{\super st}, 4 km{\super 2}}").content == "jam 12 on the 1st, 4 km2"


def test_raised_text_in_word():
    raised = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    runs = [("", "jam"), (raised, "1"), (raised, "2"), ("", ",4"), (raised, "th")]
    body = "".join(f"<w:r>{style}<w:t>{text}</w:t></w:r>" for style, text in runs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{namespace}"><w:body><w:p>{body}</w:p></w:body></w:document>'
    assert read(office_package("word/document.xml", {"word/document.xml": xml})).content == "jam 12,4th"
