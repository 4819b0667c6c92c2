import random

import pytest

from sitedex.load.versions import age_of, versions_in

NEWEST_FIRST = "stable latest v10 2.x 2.0.1 2.0 1.10 1.9.3 1.9 0.9 3.0rc2 3.0rc1 next dev".split()


def test_versions_are_ordered_by_their_numbers_with_previews_last():
    shuffled = random.Random(1).sample(NEWEST_FIRST, len(NEWEST_FIRST))
    assert sorted(shuffled, key=lambda name: age_of(f"https://example.org/{name}/setup")) == NEWEST_FIRST


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("/en/1.10/setup.html", [("1.10", True)]),
        ("/api/V2/users/", [("v2", True)]),
        ("/releases/1.9/index.html", [("1.9", False)]),
        ("/docs/15/select.html", [("15", False)]),
        ("/guide-2.1.pdf", [("2.1", False)]),
        ("/Guide%20v3.pdf", [("v3", False)]),
        ("/setup?release=1.2&lang=en", [("1.2", False)]),
        ("/page/2/", []),
        ("/item/12345/reviews", []),
        ("/ipv6/latest-news", []),
        ("", []),
    ],
)
def test_the_versions_of_a_url(path, found):
    assert [(each.name, each.is_plain) for each in versions_in("http://10.0.0.1" + path)] == found


def test_any_url_is_made_of_its_parts_and_has_an_age():
    choice = random.Random(2)
    pieces = ["/", "/", ".", "-", "v", "1", "20", "x", "rc", "dev", "latest", "=", "&", "?", "%20", "9" * 30]
    for _ in range(5000):
        url = "https://example.org/" + "".join(choice.choices(pieces, k=8))
        for version in versions_in(url):
            assert "".join(version) == url
            assert version.age > (0,)
