"""A command that indexed nothing does not pass for a success."""

import pytest

from sitedex.errors import UsageError
from sitedex.job import JobKind
from tests.support.website import Response

SHELL = '<html><title>App</title><body><div id="app"></div><script src="/app.js"></script>'
DAMAGED = Response(b"%PDF-1.7\nnothing more", content_type="application/pdf")


@pytest.mark.parametrize(("answer", "cause"), [(SHELL, "scripts"), (DAMAGED, "damaged")], ids=["shell", "damaged"])
def test_a_site_with_nothing_readable_fails_until_it_has_a_document(index, website, answer, cause):
    website["/"] = answer
    for _ in range(2):
        crawl = index.crawl()
        assert (crawl.status, crawl.reason, cause in crawl.message) == ("failed", "nothing_readable", True)

    website.add("/", links=["/bad"])
    website["/bad"] = answer
    assert index.crawl().status == "succeeded"


def test_a_recheck_of_an_unknown_site_is_a_wrong_call(index):
    with pytest.raises(UsageError, match="nothing to recheck"):
        index.crawl(kind=JobKind.ADD, rechecks=True)
    assert index.sql("select * from sitedex.site") == []
