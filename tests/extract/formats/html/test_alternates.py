from hypothesis import given
from hypothesis import strategies as st

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract.reader import read_document

URL = "https://example.org/us/a"


def read(links, head=""):
    tags = "".join(f'<link rel="Alternate" hreflang="{tag}" href="{href}">' for tag, href in links)
    html = f"<!doctype html><title>Tides</title>{head}{tags}"
    return read_document(Download(URL, html.encode(), media_type="text/html"), ExtractSettings()).alternates


def test_a_language_gets_its_bare_code_else_the_page_itself_else_the_first():
    regions = [("en-GB", "/gb/a"), ("en_us", "/us/a"), ("de-AT", "/at/a"), ("de-CH", "/ch/a"), ("x-default", "/")]
    assert read(regions) == {"en": URL, "de": "https://example.org/at/a"}
    assert read([*regions, ("EN", "/a")])["en"] == "https://example.org/a"


def test_links_are_resolved_against_the_base_and_only_web_addresses_count():
    links = [("nb", "a#top"), ("fr", "mailto:a@example.org"), ("it", "/" + "a" * 3000)]
    assert read(links, '<base href="/no/">') == {"no": "https://example.org/no/a"}


@given(st.lists(st.tuples(st.text("enDE-_ x", max_size=5), st.text(max_size=20))))
def test_any_links_give_language_codes_and_web_addresses(links):
    for language, url in read(links).items():
        assert len(language) == 2
        assert url.startswith(("http://", "https://"))
