import pytest

from sitedex.extract.formats.footnote_marks import part_footnote_marks
from sitedex.extract.formats.ligatures import expand_ligatures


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
