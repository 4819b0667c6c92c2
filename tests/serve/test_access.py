import pytest

from tests.support.search_index import ORIGIN
from tests.support.serving import serving

pytestmark = pytest.mark.xdist_group("serve")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "DOCS.example", "Origin": "https://docs.example"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "stranger.example"}, 403),
        ({"Host": "localhost.stranger.example:80"}, 403),
        ({"Host": ""}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "https://docs.example:8443"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
def test_only_the_given_hosts_and_origins_are_answered(server, headers, status):
    assert {server.get(path, headers).status for path in ("/", "/api/find")} == {status}
    assert (server.get("/mcp", headers, "POST").status == 403) == (status == 403)


def test_an_allowed_page_may_read_answers_and_errors(server):
    for parameters in {}, {"skip": -1}:
        answer = server.get("/api/find", {"Origin": "https://docs.example"}, **parameters)
        assert answer.headers["Access-Control-Allow-Origin"] == "https://docs.example"


def test_a_token_guards_all_that_the_index_holds(database):
    options = "--site", "docs", "--allow-origin", "https://docs.example", "--no-log"
    with serving(database[1], *options, SITEDEX_SERVE_TOKEN="hunter2") as server:
        for given in "", "Bearer", "Bearer hunter", "Basic hunter2", "Bearer hünter2":
            for path in "/api/find", "/api/document", "/read", "/mcp":
                answer = server.get(path, {"Authorization": given}, url=f"{ORIGIN}guide")
                assert (answer.status, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert server.get("/api/find", {"Authorization": "bearer hunter2"}).status == 200
        assert [server.get(path).status for path in ("/", "/box.js", "/openapi.json")] == [200] * 3
        preflight = {"Origin": "https://docs.example", "Access-Control-Request-Method": "GET"}
        assert (
            server.get("/api/find", preflight | {"Access-Control-Request-Headers": "authorization"}, "OPTIONS").status
            == 200
        )
        printed = server.stop()
    assert printed.stdout == ""
    assert "hunter2" not in printed.stderr
