import random
import string
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st
from urllib3.util import parse_url

from sitedex import urls

BASE = "https://example.org/guide/start.html?lang=en"
PIECES = [*"a B é 日 / / . .. %2e %2F %41 %zz % ? & = # ; | [ ' \\ + ;jsessionid=1 (S(x)) utm_id=1".split(), " ", "\t"]
targets = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
words = st.text("abcxyz019", min_size=1, max_size=6)


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("next.html#top", "https://example.org/guide/next.html"),
        ("?lang=de", "https://example.org/guide/start.html?lang=de"),
        ("../../../up", "https://example.org/up"),
        ("//other.example", "https://other.example/"),
        (" \n/spl\tit ", "https://example.org/split"),
        ("\\back\\slash", "https://example.org/back/slash"),
        ("HTTP://EXAMPLE.org:80/Case", "http://example.org/Case"),
        ("https://example.org:80/", "https://example.org:80/"),
        ("https://bücher.example/", "https://xn--bcher-kva.example/"),
        ("https://name:secret@example.org/a@b", "https://example.org/a@b"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://[0:0::1]:8080", "http://[::1]:8080/"),
        ("/caf%c3%a9/café au", "https://example.org/caf%C3%A9/caf%C3%A9%20au"),
        ("/%7Eann/a%2fb", "https://example.org/~ann/a%2Fb"),
        ("/100%", "https://example.org/100%25"),
        ("/a?", "https://example.org/a"),
        ("/a?z=1&b&a=+", "https://example.org/a?z=1&b&a=+"),
        ("/a?UTM_Source=x&id=3&fbclid=y", "https://example.org/a?id=3"),
        ("/a?PHPSESSID=f00", "https://example.org/a"),
        ("/a?sid=42", "https://example.org/a?sid=42"),
        ("/a?sid=" + "5e" * 16, "https://example.org/a"),
        ("/a?not_utm_source=x&q=gclid", "https://example.org/a?not_utm_source=x&q=gclid"),
        ("/a;JSESSIONID=9.n1;view=full", "https://example.org/a;view=full"),
        ("/(S(k2j4))/shop/a.aspx", "https://example.org/shop/a.aspx"),
        ("/wiki/Mercury_(planet)/", "https://example.org/wiki/Mercury_(planet)/"),
        ("..;jsessionid=1/private", "https://example.org/private"),
        ("http://(s(a))/inner.example/", "http://(s(a))/inner.example/"),
    ],
)
def test_spellings(reference, expected):
    assert urls.normalise(reference, BASE) == expected


@pytest.mark.parametrize(
    "reference",
    ["mailto:a@example.org", "javascript:go()", "file:///etc/hosts", "http://", "http://a b/", "//a:99999", "\ud800"],
)
def test_what_is_no_web_address(reference):
    assert urls.normalise(reference, BASE) is None


@given(targets | st.text())
def test_normalising_again_changes_nothing(target):
    url = urls.normalise("https://example.org/" + target)
    assert urls.normalise(url) == url
    assert url.isascii()
    assert urls.origin_of(url) == "https://example.org"


@given(targets)
def test_the_stored_url_is_the_one_that_is_sent(target):
    url = urls.normalise("https://example.org/" + target)
    assert parse_url(url).url == url


@given(st.lists(words, min_size=1, max_size=4), st.lists(words, max_size=3), st.data())
def test_every_spelling_has_one_identity(segments, keys, data):
    def escaped(word):
        return "".join(data.draw(st.sampled_from([c, f"%{ord(c):02x}", f"%{ord(c):02X}"])) for c in word)

    pairs = [f"{key}=1" for key in keys]
    plain = f"http://example.org/{'/'.join(segments)}?{'&'.join(pairs)}".removesuffix("?")
    pairs.insert(
        data.draw(st.integers(0, len(pairs))), data.draw(st.sampled_from(["utm_medium=x", "CFID=7&CFTOKEN=81"]))
    )
    path = data.draw(st.sampled_from(["/", "/./", "/gone/../"])).join(map(escaped, segments))
    assert urls.normalise(f"HTTP://Example.ORG:80/{path};jsessionid=A1?{'&'.join(pairs)}#part") == plain


def test_a_cut_url_is_still_too_long():
    longest = BASE.ljust(urls.MAX_URL_LENGTH, "x")
    assert urls.as_stored(longest) == longest
    assert urls.MAX_URL_LENGTH < len(urls.as_stored(longest * 9)) < urls.MAX_URL_LENGTH + 10


@pytest.mark.parametrize("key", ["session_id", "SessionID", "zenid", "sid", "cfid"])
@pytest.mark.parametrize(
    "value",
    [
        "12",
        "B204",
        "20260305100000",
        "2026-03-05-room-12b",
        "opening-keynote-2026",
        "Day2OpeningKeynote",
        "%E4%BC%9A" * 16,
    ],
)
def test_a_session_that_is_a_number_or_a_name_is_part_of_the_address(key, value):
    for url in f"https://example.org/talk?{key}={value}", f"https://example.org/talk;{key}={value}":
        assert urls.normalise(url) == url


@pytest.mark.parametrize(
    ("alphabet", "length"),
    [
        ("0123456789abcdef", 32),
        (string.digits, 18),
        (string.ascii_lowercase + "012345", 24),
        (string.ascii_letters + string.digits + "-_", 22),
    ],
)
def test_random_tokens_are_session_ids(alphabet, length):
    chance = random.Random(length)
    tokens = ["".join(chance.choices(alphabet, k=length)) for _ in range(500)]
    tokens += [uuid.UUID(int=chance.getrandbits(128)) for _ in range(100)]
    found = [urls.normalise(f"https://example.org/a;sessionid={token}?session_id={token}&p=1") for token in tokens]
    assert found.count("https://example.org/a?p=1") >= 0.99 * len(tokens)
