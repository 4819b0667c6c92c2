"""With the SDK's own client."""

import asyncio
import sys

import pytest
from mcp import Client

from sitedex.serve.mcp_route import McpRoute
from sitedex.serve.mcp_tools import MAX_CHARACTERS
from tests.support.search_index import ORIGIN

pytestmark = pytest.mark.xdist_group("serve")


def session(server, use, **options):
    async def run():
        async with Client(f"{server.address}mcp", **options) as client:
            return await use(client)

    return asyncio.run(run())


def call(server, tool, **arguments):
    return session(server, lambda client: client.call_tool(tool, arguments))


def read(server, path, **arguments):
    return call(server, "read_document", url=ORIGIN + path, **arguments).structured_content


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_an_assistant_searches_and_reads_the_section_that_it_cites(server, mode):
    async def use(client):
        tools = (await client.list_tools()).tools
        assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
            "search_passages": True,
            "read_document": True,
        }
        found = await client.call_tool("search_passages", {"query": "boil an hour", "filters": {"version": "v2"}})
        link = found.structured_content["passages"][0]["link"]
        return (await client.call_tool("read_document", {"url": link})).structured_content

    reading = session(server, use, mode=mode)
    assert reading["link"] == f"{ORIGIN}guide#boiling%20point"
    assert [word in reading["markdown"] for word in ("preserves", "hour", "saucer", "jars")] == [
        False,
        True,
        True,
        False,
    ]


def test_a_document_is_read_whole_or_in_parts(server):
    assert read(server, "app#/route")["markdown"] == "A route of an app."
    first = read(server, "long")
    rest = read(server, "long", offset=first["next_offset"])
    assert (len(first["markdown"]), rest["next_offset"]) == (MAX_CHARACTERS, None)
    assert first["markdown"] + rest["markdown"] == server.get("/api/document", url=f"{ORIGIN}long").body["markdown"]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("search_passages", {"query": "samovar", "site": "intranet"}, "only these sites are served: blog, docs"),
        ("search_passages", {"query": "a", "filters": {"colour": "red"}}, 'unknown filter "colour"'),
        ("search_passages", {"query": "a", "max_results": 101}, "max_results"),
        ("read_document", {"url": f"{ORIGIN}secret"}, "no document"),
        ("read_document", {"url": f"{ORIGIN}guide#nowhere"}, "no such section"),
    ],
)
def test_the_assistant_is_told_what_is_wrong(server, tool, arguments, cause):
    result = call(server, tool, **arguments)
    assert result.is_error
    assert cause in result.content[0].text


def test_a_long_pasted_text_is_searched_by_its_beginning(server):
    found = call(server, "search_passages", query="saucer " + "zeppelin " * 5000).structured_content
    assert [passage["url"] for passage in found["passages"]] == [f"{ORIGIN}guide"]


def test_a_long_request_is_refused(server):
    headers = {"Content-Type": "application/json", "Accept": "application/json", "Content-Length": "1000000"}
    assert server.get("/mcp", headers, "POST").status == 413


def test_without_the_sdk_the_route_names_the_extra(monkeypatch):
    async def send(message):
        sent.append(message)

    sent = []
    monkeypatch.delitem(sys.modules, "sitedex.serve.mcp_tools")
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    asyncio.run(McpRoute(None)({"type": "http"}, None, send))
    assert sent[0]["status"] == 501
    assert b"sitedex[serve]" in sent[1]["body"]
