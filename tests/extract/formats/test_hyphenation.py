import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.extract.formats.hyphenation import join_broken_words

ENGLISH = "This is the text that you can read with it, and which is not from the ferry. " * 4
GERMAN = "Die Fähre legt jeden Morgen ab, wenn über dem Fluss kein Nebel liegt. "


def joined(text, before=ENGLISH):
    return join_broken_words([before + text])[0].removeprefix(before)


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        ("marma-\nlade", "marmalade"),
        ("Marma\u2010 \nlade", "Marmalade"),
        ("MARMA\xad\nLADE", "MARMALADE"),
        ("with-\nout", "without"),
        ("col-\nour", "colour"),
        ("thous-\nand", "thousand"),
        ("zorbi-\nfied", "zorbified"),
        ("well-estab-\nlished", "well-established"),
        ("brass-\nrimmed", "brass-rimmed"),
        ("state-of-the-\nart", "state-of-the-art"),
        ("salt-\nand-pepper", "salt-and-pepper"),
        ("Clenshaw-\nCurtis", "Clenshaw-Curtis"),
        ("HTTP-\nbased", "HTTP-based"),
        ("COVID-\n19", "COVID-19"),
        ("64-\nbit", "64-bit"),
        ("example.org/zorb-\nfaq", "example.org/zorb-faq"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("a dash -\nand more", "a dash -\nand more"),
        ("e-\nmail or e-mail", "e-mail or e-mail"),
        ("check-\nsum or checksum", "checksum or checksum"),
        ("Read-\nFile or ReadFile", "ReadFile or ReadFile"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(broken, expected):
    assert joined(broken) == expected


def test_german_closes_its_compounds():
    assert joined("Hand-\nball, Ein-\nund Ausgang, Nord-\nSüd", GERMAN) == "Handball, Ein- und Ausgang, Nord-Süd"


def test_french_has_its_own_word_list():
    before = "Le bac part chaque matin quand il n'y a pas de brouillard sur la rivière. "
    assert joined("porte-\nmonnaie, porte-\nfeuille", before) == "porte-monnaie, portefeuille"


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (["zorbi-", "fied, it is"], ["zorbified,", "it is"]),
        (["marma-\n12", "Recipes\nlade is bitter"], ["marmalade\n12", "Recipes\nis bitter"]),
        (["marma-\nlade", "is bitter"], ["marmalade", "is bitter"]),
    ],
)
def test_a_word_that_is_broken_between_pages(pages, expected):
    assert join_broken_words([ENGLISH + pages[0], pages[1]]) == [ENGLISH + expected[0], expected[1]]


@given(st.lists(st.text("abZ1é_- \n", max_size=30), max_size=3))
def test_no_letter_is_lost_or_added(pages):
    def letters(texts):
        return sorted(filter(str.isalnum, "".join(texts)))

    assert letters(join_broken_words([ENGLISH, *pages])) == letters([ENGLISH, *pages])
