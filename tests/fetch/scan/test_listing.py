import gzip
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.fetch.scan.listing import MAX_ENTRIES, MAX_LISTING_BYTES, is_listing, read_listing
from sitedex.reasons import Rejected

HOME = "https://example.org"
BOTH = [f"{HOME}/caf%C3%A9", f"{HOME}/b?x=1&y=2"]
A, B = f"{HOME}/café", f"{HOME}/b?x=1&amp;y=2"


def sitemap(*locations, encoding="UTF-8", extra=""):
    entries = "".join(f"<url>{extra}<loc>{location}</loc></url>\n" for location in locations)
    namespaces = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:i="urn:images"'
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<urlset {namespaces}>{entries}</urlset>'.encode(encoding)


def read(body):
    return read_listing(body, f"{HOME}/map.xml")


def found(body):
    return [entry.url for entry in read(body).entries]


XML_FORMS = {
    "plain": sitemap(A, B),
    "latin-1": sitemap(A, B, encoding="ISO-8859-1"),
    "utf-16": sitemap(A, B, encoding="UTF-16"),
    "blank lines first": b"\r\n\n" + sitemap(A, B),
    "a BOM, then blank lines": b"\xef\xbb\xbf\n" + sitemap(A, B),
    "padded": sitemap(f"\n  {A}\n", f"\t{B} ", " ", "mailto:a@example.org"),
    "CDATA": sitemap(A, f"<![CDATA[{BOTH[1]}]]>"),
    "a bare ampersand": sitemap(A, BOTH[1]),
    "character references": sitemap(f"{HOME}/caf&#233;", f"{HOME}/b?x=1&#x26;y=2"),
    "relative": sitemap("café", "/b?x=1&amp;y=2"),
    "images": sitemap(A, B, extra=f"<i:image><i:loc>{HOME}/a.png</i:loc></i:image>"),
    "prefixed": f'<!-- x --><s:urlset xmlns:s="urn:s"><s:url><s:loc>{A}</s:loc></s:url>'
    f"<s:url><s:loc>{B}</s:loc></s:url></s:urlset>".encode(),
    "RSS": f"<rss><channel><link>{HOME}</link><image><url>{HOME}/logo</url></image>"
    f"<item><title>Tea&nbsp;& cake</title><link>{A}</link></item><item><guid>{B}</guid></item>"
    f'<item><guid isPermaLink="false">{HOME}/?p=3</guid></item></channel></rss>'.encode(),
    "RSS 1.0": f'<rdf:RDF xmlns:rdf="urn:rdf" xmlns="http://purl.org/rss/1.0/"><item><link>{A}</link></item>'
    f"<item><link>{B}</link></item></rdf:RDF>".encode(),
    "Atom": '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/posts/"><link href="/"/>'
    '<entry><link rel="edit" href="/edit"/><link href="../café"/></entry>'
    f'<entry><link rel="alternate" href="{B}"/></entry></feed>'.encode(),
}
TEXT = f"{A}\r\n\r\n# note\r {BOTH[1]} "
FORMS = XML_FORMS | {f"text in {encoding}": TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_urls(form):
    assert found(FORMS[form]) == found(gzip.compress(FORMS[form])) == BOTH
    assert read(FORMS[form]).problem is None
    assert is_listing(FORMS[form]) == (form in XML_FORMS)


def test_a_page_about_feeds_is_no_listing():
    assert not is_listing(b"<!doctype html><!-- <rss > --><html><body><feed >")


def test_an_index_names_listings():
    [entry] = read(b"<sitemapindex><sitemap><loc>/part.xml</loc></sitemap></sitemapindex>").entries
    assert (entry.url, entry.is_listing) == (f"{HOME}/part.xml", True)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2024-03-05", datetime(2024, 3, 5, 23, 59, 59, tzinfo=UTC)),
        (" 2024-03-05T10:30+02:00 ", datetime(2024, 3, 5, 8, 30, tzinfo=UTC)),
        ("2024-03-05T10:30:00.000Z", datetime(2024, 3, 5, 10, 30, tzinfo=UTC)),
        ("2024-03-05 10:30:00", datetime(2024, 3, 5, 10, 30, tzinfo=UTC)),
        ("0000-00-00", None),
    ],
)
def test_lastmod(text, moment):
    assert read(sitemap(A, extra=f"<lastmod>{text}</lastmod>")).entries[0].modified_at == moment


@given(st.integers(1, len(sitemap(A, B)) - 1))
def test_a_cut_file_keeps_its_whole_entries_and_says_so(length):
    body = sitemap(A, B)[:length]
    assert found(body) == BOTH[: body.count(b"</url>")]
    assert "damaged" in read(body).problem


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "file").write_text("private")
    doctype = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{(tmp_path / "file").as_uri()}">]>'
    assert found(f"{doctype}<urlset><url><loc>/&e;</loc></url></urlset>".encode()) == [f"{HOME}/&e;"]


def test_the_limit_on_entries():
    listing = read("".join(f"{HOME}/{number}\n" for number in range(MAX_ENTRIES + 1)).encode())
    assert (len(listing.entries), listing.problem) == (MAX_ENTRIES, "only its first 50,000 URLs were read")


def test_bad_gzip_is_refused():
    with pytest.raises(Rejected, match="too_large"):
        read(gzip.compress(bytes(MAX_LISTING_BYTES + 1), 1))
    with pytest.raises(Rejected, match="damaged"):
        read(gzip.compress(sitemap(A))[:-12])


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ('<link type="application/json" href="/a.json"/><link type="text/html; charset=utf-8" href="/a"/>', "/a"),
        ('<link href="/a.json"/><link rel="alternate" type="application/xhtml+xml" href="/a"/>', "/a"),
        ('<link type="application/json" href="/a.json"/><link href="/a"/>', "/a"),
        ('<link rel="replies" type="text/html" href="/talk"/><link type="application/pdf" href="/a.pdf"/>', "/a.pdf"),
        ('<link type="text/html" href=""/><link xml:base="/en/" href="a"/>', "/en/a"),
    ],
)
def test_of_an_atom_entrys_links_the_html_one_is_taken(links, expected):
    assert found(f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{links}</entry></feed>'.encode()) == [
        HOME + expected
    ]


def test_a_sitemap_names_translations():
    links = "".join(f'<i:link rel="alternate" hreflang="{tag}" href="{HOME}/{tag}/"/>' for tag in ("en", "de"))
    listing = read(sitemap(f"{HOME}/en/", extra=links))
    assert ([entry.url for entry in listing.entries], listing.translations) == ([f"{HOME}/en/"], {f"{HOME}/de/"})
