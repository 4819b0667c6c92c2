import pytest

from sitedex.fetch.http.robots import parse_rules
from sitedex.fetch.scan.directives import directives_in


@pytest.mark.parametrize(
    ("text", "is_allowed"),
    [
        ("", True),
        ("<html><body>Not found</body></html>", True),
        ("\ufeffUser-agent: *\rDisallow: /shop", False),
        ("USER-AGENT : SiteDex # us\nDISALLOW:/shop", False),
        ("User-agent: sitedex/1.0\nDisallow: /", False),
        ("User-agent: site\nDisallow: /", True),
        ("User-agent: sitedex-news\nDisallow: /", True),
        ("User-agent: other\nUser-agent: sitedex\nDisallow: /", False),
        ("User-agent: sitedex\nUser-agent: other\nDisallow: /", False),
        ("User-agent: *\nDisallow: /\n\nUser-agent: sitedex\nDisallow:", True),
        ("User-agent: sitedex\nDisallow: /a\nUser-agent: b\nAllow: /\nUser-agent: sitedex\nDisallow: /shop", False),
        ("User-agent: *\nDisallow: /shop\nAllow: /shop/c", True),
        ("User-agent: *\nDisallow: /shop\nAllow: /shop", True),
        ("User-agent: *\nDisallow: /Shop", True),
        ("User-agent: *\nDissalow /shop", False),
        ("User-agent: sitedex\nContent-Signal: search=yes\nUser-agent: other\nDisallow: /", False),
        ("User-agent: sitedex\nRequest-rate: 1/5\nAllowance: 3\nUser-agent: other\nDisallow: /", False),
        ("User-agent: sitedex\nSitemap: https://example.org/s.xml\nUser-agent: other\nDisallow: /", False),
        ("User-agent: sitedex\nCrawl-delay: 5\nUser-agent: other\nDisallow: /", True),
        ("User-agent: sitedex\nAllow: /a\nNoindex: /b\nUser-agent: other\nDisallow: /", True),
        ("User-agent: *\nDisallow: /shop/café", False),
        ("User-agent: *\nDisallow: /shop/caf%c3%a9", False),
        ("User-agent: *\nDisallow: /*?size=", False),
        ("User-agent: *\nDisallow: /*é$", True),
    ],
)
def test_robots_txt(text, is_allowed):
    rules = parse_rules(text.encode(), "sitedex", is_whole=True)
    assert rules.can_fetch("https://example.org/shop/caf%C3%A9?size=2", "sitedex") == is_allowed


def test_a_line_that_the_size_limit_cut_is_not_obeyed():
    rules = parse_rules(b"User-agent: *\nDisallow: /a\nDisallow: /", "sitedex", is_whole=False)
    assert [rules.can_fetch(f"https://example.org/{page}", "sitedex") for page in "ab"] == [False, True]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["NoIndex"], "noindex"),
        (["noindex nofollow"], "noindex nofollow"),
        (["noarchive;nofollow"], "nofollow"),
        (["none"], "noindex nofollow"),
        (["noimageindex, all"], ""),
        (["otherbot: noindex, nofollow"], ""),
        (["otherbot: noindex, SiteDex: nofollow"], "nofollow"),
        (["otherbot: nofollow", "noindex"], "noindex"),
        (["max-image-preview:none"], ""),
        (["sitedex: max-image-preview: none"], ""),
        (["max-snippet:-1; noindex"], "noindex"),
        (["unavailable_after: Friday, 25-Jun-60 15:00:00 GMT, nofollow"], "nofollow"),
    ],
)
def test_directives(lines, expected):
    assert directives_in(lines, "sitedex") & {"noindex", "nofollow"} == set(expected.split())
