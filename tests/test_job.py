from hypothesis import given
from hypothesis import strategies as st

from sitedex.config import Site
from sitedex.job import site_name_for

PATHS = st.text("aA1-_./", max_size=5).map(lambda path: f"https://example.org/x{path}/")


def test_a_plain_address_gives_a_plain_name():
    assert site_name_for(["https://www.example.org/docs/index.html"]) == "example-org_docs"
    assert site_name_for(["file:///srv/files/"]) == "folder_srv_files"


@given(st.lists(PATHS, min_size=30, unique=True))
def test_each_scope_has_a_valid_name_of_its_own(urls):
    assert len({Site(name=site_name_for([url])).name for url in urls}) == len(urls)
