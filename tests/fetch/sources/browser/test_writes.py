import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.fetch.sources.browser.writes import is_a_write


@pytest.mark.parametrize(
    ("path", "body", "writes"),
    [
        ("/inbox/mark-read", "", True),
        ("/api/deleteNote/", "", True),
        ("/notes/4", "_method=put", True),
        ("/ajax.php", "action=trash_post&id=4", True),
        ("/ajax.php", '--x\r\nContent-Disposition: form-data; name="action"\r\n\r\nsave\r\n--x--', True),
        ("/rpc", '[{"method": "notes.list"}, {"method": "notes.remove"}]', True),
        ("/graphql", '{"query": "fragment a on B { c } mutation Like($id: ID) { like }"}', True),
        ("/graphql", '{"query": "query { mutation { gene } }"}', False),
        ("/ajax.php", "action=load_posts&_wpnonce=9f8e&csrf_token=1", False),
        ("/api/search", '{"query": "delete", "page": 2}', False),
        ("/api/pages/how-to-delete", "", False),
    ],
)
def test_a_post(path, body, writes):
    assert is_a_write(f"https://example.org{path}", {}, body.encode()) is writes


@given(st.binary(), st.sampled_from(["GET", "DELETE"]))
def test_a_header_may_stand_for_the_method_whatever_the_body(body, method):
    assert is_a_write("https://example.org/4", {"x-http-method-override": method}, body) is (method == "DELETE")
