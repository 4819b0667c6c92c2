"""Scope, traps and limits: all that is decided from a URL alone."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.admission import MAX_LISTING_DEPTH, Admission
from sitedex.discover.traps import is_trap
from sitedex.store.state.frontier import AddedBy, Candidate, Role, Via

HOME = "https://example.org"
YEAR = datetime.now(UTC).year
segments = st.lists(st.text("abcdé -_", min_size=1, max_size=5).map("{}x".format), max_size=3)


def judge(url, settings=None, **fields):
    site = Site(**{"name": "test", "start_urls": [f"{HOME}/docs/index.html"], **(settings or {})})
    return Admission(site).judge(Candidate(url=urls.normalise(url, HOME), found_via=Via.LINK, **fields))


@given(st.sampled_from(["http://", "https://"]), st.sampled_from(["", "www."]), st.sampled_from(["", "www."]), segments)
def test_all_below_the_start_folder_is_in_scope(scheme, start_prefix, prefix, path):
    settings = {"start_urls": [f"https://{start_prefix}example.org/docs/a?next=/b/"]}
    assert judge("/".join([f"{scheme}{prefix}example.org/docs", *path]), settings).reason is None


@given(
    st.sampled_from(
        [
            *("//example.org.other.example/docs/", "//example.org@other.example/docs/", "//shop.example.org/docs/"),
            *("//example.org:8443/docs/", "//wwwexample.org/docs/", "//other.example/example.org/docs/"),
            *("/docs-old/", "/Docs/", "/?/docs/", "/docs/../", "/docs/%2E%2e/", "/docs/..;jsessionid=1/"),
        ]
    ),
    segments,
)
def test_nothing_below_a_look_alike_is_in_scope(folder, path):
    assert judge(folder + "/".join(path)).reason == "out_of_scope"


@given(segments)
def test_exclude_beats_include(path):
    assert judge("/".join(["/docs/draft", *path]), {"include": "/docs/", "exclude": "/draft"}).reason == "excluded"


def test_include_replaces_the_scope_but_never_shuts_out_a_start_url():
    reasons = [judge(url, {"include": "/blog/"}).reason for url in ("/blog/a", "/docs/a", "/docs/index.html")]
    assert reasons == [None, "out_of_scope", None]


def test_each_start_url_adds_its_folder():
    settings = {"start_urls": [f"{HOME}/a/", "https://other.example/b/"]}
    reasons = [judge(url, settings).reason for url in ("/a/1", "//other.example/b/1", "/b/1")]
    assert reasons == [None, None, "out_of_scope"]


def test_limits_are_inclusive():
    longest = f"{HOME}/docs/".ljust(urls.MAX_URL_LENGTH, "x")
    assert [judge(url).reason for url in (longest, longest + "x")] == [None, "url_too_long"]
    assert [judge("/docs/a", {"max_depth": 2}, depth=depth).reason for depth in (2, 3)] == [None, "max_depth"]
    nested = [judge("/map.xml", role=Role.LISTING, depth=MAX_LISTING_DEPTH + more).reason for more in (0, 1)]
    assert nested == [None, "max_depth"]


def test_an_added_url_needs_no_scope():
    assert judge("//other.example/", added_by=AddedBy.OPERATOR).reason is None


@pytest.mark.parametrize("is_asset", [False, True])
def test_outside_links_and_assets_are_checked_unless_excluded(is_asset):
    settings = {"check_external_links": True, "exclude": "/counter"}
    candidate = judge("//other.example/a", settings, is_asset=is_asset)
    assert (candidate.role, candidate.reason) == (Role.CHECK, None)
    assert judge("//other.example/counter", settings, is_asset=is_asset).reason == "excluded"


@pytest.mark.parametrize(
    ("path", "found_on"),
    [
        ("/a/b/a/b/a/b/a/b", "/"),
        ("/list?x=1&y=2&x=1&x=1&x=1", "/"),
        ("/list?a=1&b=1&c=1&d=1&e=1&f=1&g=1", "/list?f=1&e=1&d=1&c=1&b=1&a=1"),
        ("/in?back=%2Fin%3Fback%3D%2525252F", "/"),
        (f"/events/{YEAR + 4}/01/", f"/events/{YEAR + 3}/12/"),
        (f"/events?day={YEAR + 4}-01-01", f"/events?day={YEAR + 3}-12-31"),
        (f"/events?m=1&calYear={YEAR + 4}", f"/events?m=12&calYear={YEAR + 3}"),
    ],
)
def test_traps(path, found_on):
    assert is_trap(HOME + path, HOME + found_on)


@pytest.mark.parametrize(
    ("path", "found_on"),
    [
        ("/api/api/api/index", "/"),
        ("/a/////b", "/"),
        ("/list?tag=a&tag=b&tag=c&tag=d", "/list"),
        ("/list?a=1&b=1&c=1&d=1&e=1&f=1&page=2", "/list?a=1&b=1&c=1&d=1&e=1&f=1&page=1"),
        ("/sale-50%25-off", "/"),
        ("/archive/1998/04/", "/archive/1998/05/"),
        (f"/events/{YEAR + 1}/01/", f"/events/{YEAR}/12/"),
        (f"/eclipses/{YEAR + 20}-08-12", "/eclipses/"),
        ("/item/2150", "/item/2149"),
        ("/catalogue?page=2100", "/catalogue?page=2099"),
    ],
)
def test_honest_urls(path, found_on):
    assert not is_trap(HOME + path, HOME + found_on)
