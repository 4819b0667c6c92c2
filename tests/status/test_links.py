import csv
import io
import json

from selectolax.lexbor import LexborHTMLParser
from typer.testing import CliRunner

from sitedex.cli.main import app
from sitedex.status.links import link_report
from tests.support.website import HANG_UP, Response, redirect

NASTY = "=HYPERLINK(1) <img src=x onerror=alert(1)>"


def test_each_kind_of_finding_is_reported_in_each_format(index, website, new_website, database_url):
    outside = new_website()
    outside["/fine"], outside["/shy"], outside["/dead"] = "Fine", Response(status=403), HANG_UP
    elsewhere = [outside.url(path) for path in ("/fine", "/shy", "/dead")]
    website.add("/", links=["/a", "/lost", "/old", "/notes.txt", "mailto:a@example.org", "#top", *elsewhere])
    website.add(
        "/a",
        extra=f'<a href="/lost">{NASTY.replace("<", "&lt;")}</a><a href="">Blank</a><a href="http://[oops">Oops</a>'
        '<img src="/logo.png"><input type="hidden" name="__VIEWSTATE" value="AAAA">',
    )
    website["/old"], website["/older"] = redirect("/older"), redirect("/new")
    website.add("/new")
    website.add("/alone")
    website["/notes.txt"] = Response("Some notes about medlars.", content_type="text/plain")
    listed = "".join(f"<url><loc>{website.url(path)}</loc></url>" for path in ("/", "/a", "/new", "/alone"))
    website["/sitemap.xml"] = f"<urlset>{listed}</urlset>"
    index.settings |= {"check_external_links": True, "check_assets": True, "allowed_networks": "127.0.0.1/32"}
    index.crawl()
    first_seen = index.rows("broken_links")[0].since
    index.crawl()

    report = link_report(index.engine, "test")

    sections = {
        section.kind.name: [(index.path(each.url), index.path(each.found_on)) for each in section.findings]
        for section in report.sections
    }
    assert len(sections.pop("large")) == 4
    assert sections == {
        "broken": [("/lost", "/"), ("/lost", "/a")],
        "missing_asset": [("/logo.png", "/a")],
        "malformed": [("", "/a"), ("http://[oops", "/a")],
        "unreachable": [(outside.url("/dead"), "/")],
        "blocked": [(outside.url("/shy"), "/")],
        "redirect": [("/old", "/")],
        "orphan": [("/alone", None)],
        "external": [(url, "/") for url in sorted(elsewhere)],
        "file": [("/notes.txt", "/")],
        "viewstate": [("/a", None)],
    }
    assert index.rows("broken_links")[0].since == first_seen is not None

    def links(*arguments):
        return CliRunner().invoke(app, ["links", "test", *arguments], env={"SITEDEX_DATABASE_URL": database_url})

    page = LexborHTMLParser(links("--format", "html").stdout)
    assert NASTY in page.body.text()
    assert page.css("img, script, link") == []
    assert "'" + NASTY in [row["anchor_text"] for row in csv.DictReader(io.StringIO(links("--format", "csv").stdout))]
    assert len(json.loads(links("--format", "json").stdout)) == len(report.findings)
    assert (links().exit_code, links("--fail-on", "broken").exit_code) == (0, 1)

    website.add("/lost")
    website["/logo.png"] = Response(b"", content_type="image/png")
    index.crawl()
    assert (links("--fail-on", "broken").exit_code, links("--fail-on", "blocked").exit_code) == (0, 1)
