import pytest

from sitedex.errors import UsageError
from sitedex.request import Kind
from tests.support.website import Response

TEXT = 'Built in 1887. <span class="plug">Buy our calendar.</span>'


def test_cleaning_and_language_settings_need_no_request(index, website):
    website.add("/", TEXT, links=["/a"])
    website.add("/a")
    index.crawl()
    website["/a"] = Response(status=403)
    index.crawl()
    website.visits.clear()
    index.settings |= {"clean": {"numbers": False}, "language": "de"}

    summary = index.crawl(kind=Kind.REINDEX)

    assert (summary.loaded, summary.message, website.visits) == (2, None, [])
    assert (index.find("1887"), index.documents["/"].language) == ({"/"}, "de")
    assert index.state("/a") == ("indexed", "http_error")
    assert index.crawl(kind=Kind.REINDEX).loaded == 0


@pytest.mark.parametrize("keep_raw", [True, False])
def test_extraction_rules_apply_to_kept_bodies_and_else_at_the_next_crawl(index, website, keep_raw):
    website.add("/", TEXT)
    index.settings["keep_raw"] = keep_raw
    index.crawl()
    website.visits.clear()
    index.settings["extract"] = {"remove_selectors": ".plug"}

    summary = index.crawl(kind=Kind.REINDEX)

    assert website.visits == []
    assert index.find("calendar") == (set() if keep_raw else {"/"})
    assert ("next crawl will fetch" in (summary.message or "")) is not keep_raw
    assert index.crawl().loaded == (0 if keep_raw else 1)
    assert index.find("calendar") == set()


def test_a_site_that_was_never_crawled_is_a_wrong_call(index):
    with pytest.raises(UsageError, match="has not been crawled"):
        index.crawl(kind=Kind.REINDEX)
    assert index.sql("select * from sitedex.site") == []
