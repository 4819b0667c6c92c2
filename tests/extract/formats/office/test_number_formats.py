from decimal import Decimal
from random import Random

import pytest

from sitedex.extract.formats.office.number_formats import shown_number, shown_text

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (4006381333931, "General", "4006381333931"),
        (-3, 'General" m"', "-3 m"),
        (0.125, "0.0%", "12.5%"),
        (2.675, "0.00", "2.68"),
        (-0.001, "0.00", "0.00"),
        (0.5, "#.##", ".5"),
        (-1234.5, '#,##0.00 "€"', "-1,234.50 €"),
        (1234.5, "[$£-809]#,##0", "£1,235"),
        (-5, "0;[Red]-0", "-5"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (0, ACCOUNTING, "$-"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (1500, '[>=1000000]0,,"M";[>=1000]0.0,"K";0', "1.5K"),
        (5551234567, "(000) 000-0000", "(555) 123-4567"),
        (0.000999999, "0.00E+00", "1.00E-03"),
        (12345, "##0.0E+0", "12.3E+3"),
        (1.25, "# ?/?", "1 1/4"),
        (0.5, "?/8", "4/8"),
        (7, ";;;", ""),
        (7, "@", "7"),
        (45356, "dd/mm/yy", "05/03/24"),
        (45356, "[$-409]dddd, mmmm d, yyyy;@", "Tuesday, March 5, 2024"),
        (59, "yyyy-mm-dd", "1900-02-28"),
        (0.75, "h:mm AM/PM", "6:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (90.25 / 86400, "mm:ss.00", "01:30.25"),
        (1e12, "yyyy", "1000000000000"),
    ],
)
def test_numbers(value, code, shown):
    assert shown_number(float(value), code) == shown


def test_texts():
    assert [shown_text("A1", code) for code in ["0.00", '"Pier "@', ";;;", ACCOUNTING]] == ["A1", "Pier A1", "", "A1"]


def test_rounding_keeps_the_value():
    random = Random(1)
    for _ in range(500):
        value = random.uniform(-1, 1) * 10 ** random.randrange(10)
        shown = shown_number(value, random.choice(["0.00", "#,##0.00", "000.00", "0.0000000000000E+00"]))
        assert abs(Decimal(shown.replace(",", "")) - Decimal(value)) <= Decimal("0.00501")


def test_no_code_fails_a_sheet():
    random = Random(1)
    pieces = [*'0#?.,%/;"\\_*@ymdhs[]5', "E+", "General", "AM/PM", "[h]", "[<1]", "[$-1]"]
    for _ in range(5000):
        code = "".join(random.choices(pieces, k=random.randint(1, 7)))
        assert isinstance(shown_number(random.choice([0.0, -1.5, 45356.25, 1e300, 1e-300]), code), str)
