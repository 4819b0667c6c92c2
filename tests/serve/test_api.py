import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import msgspec
import pytest

from sitedex.errors import UsageError
from sitedex.job import JobKind
from sitedex.search.client import Client
from tests.support.embeddings import error
from tests.support.search_index import ORIGIN, Index
from tests.support.serving import serving

pytestmark = pytest.mark.xdist_group("serve")


def paths(answer):
    assert answer.status == 200, answer.body
    return sorted(row["url"].removeprefix(ORIGIN) for row in answer.body)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("find", {"query": "marmal", "typing": True}),
        ("find", {"query": "marmlade", "filters": {"version": "v2"}, "match": "all"}),
        ("find", {"sort": "newest", "max_results": 1, "skip": 1}),
        ("passages", {"query": "saucer jars", "max_results": 2, "correct": False}),
        ("facets", {"query": "marmalade", "filters": {}}),
    ],
)
def test_a_route_gives_the_rows_of_its_function(server, database, function, arguments):
    rows = getattr(database[0].client, function)(**{"query": ""} | arguments, site="docs")
    assert rows
    assert server.get(f"/api/{function}", site="docs", **arguments).body == json.loads(msgspec.json.encode(rows))


def test_a_document_comes_with_its_properties_and_markdown(server, database):
    [(markdown,)] = database[0].sql(
        "select string_agg(markdown, E'\n\n' order by position) from sitedex.sections where url = %s", f"{ORIGIN}guide"
    )
    found = server.get("/api/document", url=f"{ORIGIN}guide").body
    assert (found["title"], found["fields"], found["markdown"]) == ("Guide", {"version": "v2"}, markdown)
    assert server.get("/api/document", url=f"{ORIGIN}guide", site="blog").status == 404


@pytest.mark.parametrize(
    ("parameters", "named"),
    [
        ({"colour": "red"}, "colour"),
        ({"max_results": 101}, "max_results"),
        ({"skip": 1001}, "skip"),
        ({"typing": "perhaps"}, "typing"),
        ({"sort": "nearest"}, "near"),
        ({"embedding": ["a"]}, "embedding"),
        ({"site": "intranet"}, "site"),
        ({"filters": "{"}, "filters"),
        ({"filters": []}, "filters"),
        ({"filters": '{"tag": ' + "[" * 3000}, "filters"),
        ({"filters": '{"tag": 1e999}'}, "filters"),
        ({"filters": {"colour": "red"}}, "colour"),
        ({"filters": {"site": [["intranet"]]}}, "filters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_parameter_is_named(server, parameters, named):
    answer = server.get("/api/find", **parameters)
    assert answer.status == 400
    assert named in answer.body["detail"]


def test_text_that_postgresql_refuses_is_no_error(server):
    assert paths(server.get("/api/find", query="saucer\0")) == ["guide"]
    assert server.get("/api/document", url="\0").status == 404


def test_a_long_query_is_cut_as_in_sql(server):
    for route in "/api/find", "/api/passages":
        assert paths(server.get(route, query="saucer " + "zeppelin " * 5000 + "porridge")) == ["guide"]


def test_no_error_tells_of_the_fields_of_a_site_that_is_not_served(server, database):
    for route in "/api/find", "/api/passages", "/api/facets":
        for filters in {"salary": "high"}, {"not": {"salary": "high"}}:
            assert 'unknown filter "salary"' in server.get(route, query="marmalade", filters=filters).body["detail"]
    assert paths(server.get("/api/find", site="blog", filters={"version": "v2"})) == []

    with pytest.raises(UsageError, match="unknown filter"):
        Client(database[0].engine, fields_of=["docs"]).find(filters={"salary": "high"})
    assert database[0].client.find(site="docs", filters={"salary": "high"}) == []


def test_only_the_named_sites_are_served(server):
    for filters in {}, {"site": None}, {"not": {"site": "intranet"}}:
        assert paths(server.get("/api/find", query="marmalade", filters=filters)) == ["guide", "news"]
    assert paths(server.get("/api/passages", query="marmalade", filters={"site": ["BLOG"]})) == ["news"]
    for narrowed in {"filters": {"site": []}}, {"site": "docs", "filters": {"site": "blog"}}:
        assert paths(server.get("/api/find", query="marmalade", **narrowed)) == []
    assert paths(server.get("/api/find", query="samovra")) == []
    assert {row["value"] for row in server.get("/api/facets").body if row["facet"] == "site"} == {"docs", "blog"}
    assert [server.get(path, url=f"{ORIGIN}secret").status for path in ("/api/document", "/read")] == [404, 404]


def test_openapi_describes_the_arguments_and_columns_of_the_sql_functions(server, database):
    described = server.get("/openapi.json").body
    assert set(described["paths"]) == {"/api/find", "/api/passages", "/api/facets", "/api/document"}
    assert urljoin("https://example.org/search/openapi.json", described["servers"][0]["url"]).endswith("/search/")
    [(arguments,)] = database[0].sql("select proargnames from pg_proc where oid = 'sitedex.find'::regproc")
    assert {each["name"] for each in described["paths"]["/api/find"]["get"]["parameters"]} == set(arguments)
    [hit] = server.get("/api/find", query="saucer").body
    assert set(described["components"]["schemas"]["SectionHit"]["properties"]) == set(hit)


def test_many_clients_share_a_few_connections(server, database):
    with ThreadPoolExecutor(32) as clients:
        assert set(clients.map(lambda _: server.get("/api/find", query="saucer").status, range(64))) == {200}
    [(connections,)] = database[0].sql("select count(*) from pg_stat_activity where datname = current_database()")
    assert connections <= 8 + database[0].engine.pool.checkedin()


def test_the_server_works_out_the_vector_of_a_query(pgvector, index, engine, embedding_server, database_url):
    Index(engine).add({"cars": "Wash the car.", "health": "Ask a doctor."}, site="test")
    index.settings |= {"embeddings": embedding_server.settings(), "include": ["."]}
    index.crawl(kind=JobKind.REINDEX)
    with serving(database_url, "--site", "test") as server:
        assert server.get("/api/find", query="physician").body[0]["url"] == f"{ORIGIN}health"
        assert "embedding" in server.get("/api/find", query="physician", embedding=[1, 2]).body["detail"]

        embedding_server.trouble = lambda texts: error(503, "Overloaded")
        for route in "/api/find", "/api/passages":
            assert paths(server.get(route, query="doctor")) == ["health"]
        embedding_server.trouble = lambda texts: None
        assert server.get("/api/find", query="physician").body[0]["url"] == f"{ORIGIN}health"
        assert "Searching by words alone" in server.stop().stderr
