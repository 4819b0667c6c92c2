import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.text.encoding import decode, one_line, storable

RUSSIAN = "Паром отходит от пристани каждое утро, если на реке нет тумана."
JAPANESE = "霧が出ていなければ、渡し船は毎朝この港から出発します。"
any_text = st.text(st.characters() | st.sampled_from("\0\ud800\udfff \n\t"))


@pytest.mark.parametrize(
    ("text", "encoding", "declared_type"),
    [
        (RUSSIAN, "utf-8-sig", "text/html; charset=windows-1251"),
        (RUSSIAN, "utf-16", None),
        (f'<meta charset="koi8-r">{RUSSIAN}', "cp1251", 'text/html; CHARSET="Windows-1251"'),
        (f'<meta charset="koi8-r">{RUSSIAN}', "koi8-r", "text/html"),
        (RUSSIAN, "utf-8", "text/html; charset=no-such-thing"),
        (RUSSIAN, "utf-8", None),
        (RUSSIAN, "cp1251", None),
        (JAPANESE, "shift_jis", "text/plain"),
        ("“Crème” for 5 €", "cp1252", "text/html; charset=iso-8859-1"),
    ],
)
def test_decode(text, encoding, declared_type):
    assert decode(text.encode(encoding), declared_type) == text


@settings(derandomize=True)
@given(any_text)
def test_storable_text_is_utf8_without_nul(text):
    assert b"\0" not in storable(text).encode()


@settings(derandomize=True)
@given(any_text, st.integers(0, 20))
def test_one_line_is_the_start_of_the_folded_text(text, limit):
    assert one_line(text, limit) == " ".join(storable(text).split())[:limit].rstrip()
