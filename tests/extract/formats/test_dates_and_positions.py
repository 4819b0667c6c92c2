import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.extract.formats.dates import parse_date
from sitedex.extract.formats.positions import parse_position


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024-03-05T10:00:00+02:00", "2024-03-05 08:00"),
        (" 2024/03/05 ", "2024-03-05 00:00"),
        ("20240305", "2024-03-05 00:00"),
        ("Tue, 05 Mar 2024 10:00:00 GMT", "2024-03-05 10:00"),
        ("MARCH 5th, 2024", "2024-03-05 00:00"),
        ("5.3.2024", "2024-03-05 00:00"),
        ("25/03/2024", "2024-03-25 00:00"),
        ("2024", "2024-01-01 00:00"),
    ],
)
def test_dates(text, expected):
    assert str(parse_date(text)) == f"{expected}:00+00:00"


@pytest.mark.parametrize(
    "text", ["", "today", "10:30", "03/05/2024", "2024-02-30", "0001-01-01T00:00:00+01:00", "9" * 40]
)
def test_what_is_no_certain_date(text):
    assert parse_date(text) is None


@pytest.mark.parametrize("text", ["51.5, -0.25", "51.5;-0.25", " 51,5; −0,25 ", "51.5°N 0.25°W", "+51.5 -0.25"])
def test_positions(text):
    assert parse_position(text) == (51.5, -0.25)


@pytest.mark.parametrize("text", ["", "51.5", "51,5", "91;0", "1;181", "0.0, 0.0", "nan;nan", "10E 20N", "1;2;3"])
def test_what_is_no_position(text):
    assert parse_position(text) is None


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*"0123456789-+:./,; TZe", "2024", "99", "May", "PM", "UTC", "inf"])).map("".join))
def test_any_text_gives_a_storable_value_or_none(text):
    date, position = parse_date(text), parse_position(text)
    assert date is None or (date.utcoffset().total_seconds() == 0 and 1500 <= date.year < 2200)
    assert position is None or (abs(position[0]) <= 90 and abs(position[1]) <= 180)
