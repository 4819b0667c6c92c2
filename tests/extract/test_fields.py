import json

import pytest

from sitedex.config import ExtractSettings, Site
from sitedex.document import Download
from sitedex.errors import UsageError
from sitedex.extract.reader import read_document
from sitedex.inputs.sites_file import read_sites_file
from sitedex.rule_versions import extract_rules

GRAPH = {
    "@graph": [
        {"@type": "Article", "author": {"@id": "#ann"}, "isFree": True, "brand": {"name": "Tide &amp; Co"}},
        {"@id": "#ann", "name": "Ann", "knows": [{"name": "Bo"}, {"name": "Cy"}]},
    ]
}
PAGE = f"""<!doctype html><title>Jam</title><meta name="Product" content=" Bitter\njam "><meta name="empty" content="">
    <meta property="article:tag" content="sweet"><meta property="article:tag" content="local">
    <script type="application/ld+json">{{broken</script>
    <script type="application/ld+json">[{{"offers": [{{"price": 4.50}}, {{"price": 7}}]}}]</script>
    <script type="application/ld+json">{json.dumps(GRAPH)}</script>
    <nav><select><option>1<option selected>2</select><a class="manual" href="/m.pdf">Manual</a></nav>
    <main><p>Oranges.</p><div class="price">4.<b>50</b><p>each</p><script>x()</script></div>
    <ul><li><li>a<li>b<li>a</ul></main>"""


def fields(source, body=PAGE, **settings):
    download = Download("https://example.org/v2/caf%C3%A9/v3/jam", body.encode())
    return read_document(download, ExtractSettings(fields={"it": source}, **settings)).fields


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"meta": "product"}, "Bitter jam"),
        ({"meta": "article:tag"}, "sweet"),
        ({"meta": "article:tag", "many": True}, ["sweet", "local"]),
        ({"meta": "empty"}, None),
        ({"css": ".price"}, "4.50 each"),
        ({"css": "title"}, "Jam"),
        ({"css": "option[selected]"}, "2"),
        ({"css": "li"}, "a"),
        ({"css": "li", "many": True}, ["a", "b"]),
        ({"css": "nav *", "attribute": "HREF"}, "/m.pdf"),
        ({"css": "table", "many": True}, None),
        ({"json_ld": "offers.price", "many": True}, ["4.50", "7"]),
        ({"json_ld": "offers.1.price"}, "7"),
        ({"json_ld": "offers.2.price"}, None),
        ({"json_ld": "offers.price.currency"}, None),
        ({"json_ld": "author.knows.name", "many": True}, ["Bo", "Cy"]),
        ({"json_ld": "author"}, "Ann"),
        ({"json_ld": "brand"}, "Tide & Co"),
        ({"json_ld": "isFree"}, "true"),
        ({"json_ld": "@type"}, "Article"),
        ({"url": r"/(v\d)/", "many": True}, ["v2", "v3"]),
        ({"url": r"/v2/([^/]+)"}, "café"),
        ({"url": r"(\?.*)?$"}, None),
    ],
)
def test_each_source(source, expected):
    assert fields(source) == ({"it": expected} if expected else {})


@pytest.mark.parametrize("wrapper", ["//<![CDATA[\n%s\n//]]>", "<![CDATA[%s]]>", "<!-- %s -->", "%s;"])
@pytest.mark.parametrize("data", ['{"sku": "J1"}', '[ {"a": 1}, {"sku": "J1"}]', '{"mainEntity": {"sku": "J1"}}'])
def test_json_ld_as_pages_write_it(wrapper, data):
    page = f'<!doctype html><title>Jam</title><script type="application/ld+json">{wrapper % data}</script>'
    assert fields({"json_ld": "sku"}, page) == {"it": "J1"}


def test_other_selectors_do_not_hide_a_field():
    assert fields({"css": ".manual"}, content_selector="main", remove_selectors="nav") == {"it": "Manual"}


def test_a_file_has_the_fields_of_its_url():
    assert fields({"url": r"/(v\d)/"}, "Plain words.") == {"it": "v2"}


def test_the_order_of_fields_changes_no_rules():
    both = {"a": {"meta": "a"}, "b": {"meta": "b"}}
    orders = [both, dict(reversed(both.items())), {"a": {"meta": "a"}}]
    first, second, other = (extract_rules(Site(name="shop", extract={"fields": each})) for each in orders)
    assert first == second != other


def test_a_long_value_is_cut():
    assert len(fields({"css": "p"}, "<p>" + "jam " * 2000)["it"]) == 4999


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("price: {css: 'a['}", r"extract.fields.price.css: 'a\[' is not a CSS selector"),
        ("price: {url: '('}", r"extract.fields.price.url: '\(' is not a regular expression"),
        ("price: {url: 'v1'}", "extract.fields.price.url: 'v1' needs exactly one group"),
        ("price: {json_ld: 'offers[0]'}", "extract.fields.price.json_ld: .* offers.0.price"),
        ("price: {meta: a, css: b}", "extract.fields.price: a field has exactly one of"),
        ("price: {meta: a, attribute: b}", "attribute goes with css"),
        ("price: .price", "extract.fields.price: a field has a source"),
        ("price: {jsonld: a}", "unknown key 'extract.fields.price.jsonld'; did you mean 'json_ld'"),
        ("language: {meta: a}", "extract.fields.language: 'language' is a built-in filter"),
        ("my price: {meta: a}", "'my price' is not a field's name"),
    ],
)
def test_a_wrong_field_is_named(field, message, tmp_path):
    path = tmp_path / "sites.yaml"
    path.write_text(f"defaults:\n  extract:\n    fields:\n      {field}\n")
    with pytest.raises(UsageError, match=message):
        read_sites_file(path)
