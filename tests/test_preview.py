import json

import pytest

from sitedex.cli.views.extraction import checked_url, show_text
from sitedex.config import Site
from sitedex.inputs.sites_file import SitesFile
from sitedex.preview import preview_url, site_for
from tests.support.command import Command
from tests.support.website import Response

PAGE = """<!doctype html><html lang="en"><title>Jam | Shop</title><meta name="product" content="fucking jam">
    <main><h1 id="jam">Jam</h1><p>It is <a href="/sweet">sweet</a>. <b class="plug">Buy a boat.</b></p>
    <p><a href="/cart">Cart</a> <a href="/ads" rel="nofollow">Ads</a></p></main>"""
EXTRACT = {"remove_selectors": ".plug", "fields": {"product": {"meta": "product"}, "price": {"css": ".price"}}}


def preview(website, path, **settings):
    site = Site(name="shop", start_urls=[website.url()], **settings)
    return preview_url(website.url(path), site, {}.__getitem__)


def test_the_command_applies_the_site_s_settings_and_needs_no_database(website, tmp_path, home):
    website["/old"], website["/jam"] = Response(status=301, headers={"Location": "/jam"}), Response(PAGE)
    site = {"name": "shop", "start_urls": [website.url()], "exclude": "cart", "extract": EXTRACT, "transform": "r.run"}
    (tmp_path / "sites.yaml").write_text(json.dumps({"sites": [site]}))
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins/r.py").write_text("def run(d):\n    print('seen')\n    d.title = d.title[:3]\n    return d")

    done = Command(tmp_path)("preview", website.url("/old"), "--format", "json")

    shown = json.loads(done.stdout)
    assert (done.returncode, done.stderr, home.exists()) == (0, "seen\n", False)
    assert (shown["url"], shown["reason"], shown["title"]) == (website.url("/jam"), None, "Jam")
    assert (shown["fields"], shown["content"].splitlines()[1]) == ({"product": "**** jam"}, "It is sweet.")
    assert [(each["anchor"], each["section"]) for each in shown["sections"]] == [("jam", ["Jam"])]
    assert [(link["text"], link["reason"]) for link in shown["links"]] == [
        ("sweet", None),
        ("Cart", "excluded"),
        ("Ads", "nofollow"),
    ]


@pytest.mark.parametrize(
    ("path", "settings", "reason", "has_text"),
    [
        ("/private", {}, "robots_disallowed", False),
        ("/missing", {}, "not_found", False),
        ("/hidden", {}, "noindex", False),
        ("/jam", {"extract": {"content_selector": ".none"}}, "no_text", False),
        ("/jam", {"exclude": "jam"}, "excluded", True),
    ],
)
def test_the_reason_is_that_of_a_crawl(website, path, settings, reason, has_text):
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /private\nCrawl-delay: 9", content_type="text/plain")
    website["/jam"] = website["/private"] = Response(PAGE)
    website["/hidden"] = Response(PAGE, headers={"X-Robots-Tag": "noindex"})
    result = preview(website, path, **settings)
    assert (result.reason, bool(result.content)) == (reason, has_text)


def test_credentials_go_only_to_the_site(website):
    website.add("/")
    for start_url, expected in [(website.url(), {"hunter2"}), ("https://example.org/", {None})]:
        website.visits.clear()
        site = Site(name="shop", start_urls=[start_url], headers={"X-Key": "hunter2"})
        assert preview_url(website.url(), site, {}.__getitem__).content
        assert {visit.headers.get("X-Key") for visit in website.visits} == expected


def test_a_file_with_and_without_a_site(tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    site = Site(name="shop", start_urls=[str(tmp_path)], base_url="https://example.org/")
    for sites, expected in [({"shop": site}, "https://example.org/"), ({}, (tmp_path / "index.html").as_uri())]:
        url = checked_url(str(tmp_path / "index.html"), sites.values())
        result = preview_url(url, site_for(url, SitesFile(sites=sites)), {}.__getitem__)
        assert (result.url, result.title, result.reason) == (expected, "Jam | Shop", None)


def test_a_saved_page_gets_the_settings_of_a_site_on_the_web(tmp_path):
    (tmp_path / "saved.html").write_text(PAGE)
    site = Site(name="shop", start_urls=["https://example.org/"], include="/v2/", extract=EXTRACT)
    result = preview_url(checked_url(str(tmp_path / "saved.html"), [site]), site, {}.__getitem__)
    assert (result.reason, result.fields) == (None, {"product": "**** jam"})


@pytest.mark.parametrize(("path", "name"), [("a/x", "a"), ("b/old", "b"), ("a/old", "a"), ("c/x", "preview")])
def test_the_site_is_chosen_by_its_scope(path, name):
    first = Site(name="a", start_urls=["https://example.org/a/"], exclude="old")
    sites = SitesFile(sites={"a": first, "b": Site(name="b", start_urls=["https://example.org/b/"])})
    assert site_for(f"https://example.org/{path}", sites).name == name


def test_the_text_shows_an_empty_field_and_no_control_character(website, capsys):
    website["/jam"] = Response(PAGE.replace("Shop", "\x1b[2J"))
    show_text(preview(website, "/jam", extract=EXTRACT), Site(name="shop", extract=EXTRACT), is_configured=True)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {"Field price (no value)", "Title Jam | [2J", "── Jam #jam", "# Jam", "── 3 links"} <= set(lines)
