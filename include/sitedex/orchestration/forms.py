"""The trigger forms, and the requests that they become. Whatever comes through one is a stranger's."""

from collections.abc import Mapping
from typing import Any

from airflow.sdk import Param

from sitedex.errors import UsageError
from sitedex.request import Request, checked_urls, site_name_for

MAX_URLS_IN_A_FORM = 10_000


def site_form() -> dict[str, Param]:
    return {
        "allow_deletions": Param(
            False,
            type="boolean",
            title="Allow deletions",
            description="Approves, for this crawl only, removals or mass changes that an earlier crawl held back.",
        )
    }


def site_request(site: str, params: Mapping[str, Any]) -> Request:
    return Request(site=site, allow_deletions=params.get("allow_deletions") is True)


def adhoc_form() -> dict[str, Param]:
    urls = _list_param("Start URLs", "One on each line. The crawl stays inside their folders, on public addresses.")
    return {"urls": urls} | site_form()


def adhoc_request(params: Mapping[str, Any]) -> Request:
    start_urls = _required_urls(params["urls"])
    return Request(
        site=site_name_for(start_urls),
        start_urls=start_urls,
        allow_deletions=params["allow_deletions"],
        from_stranger=True,
    )


def _list_param(title: str, description: str) -> Param:
    return Param(
        None,
        type=["array", "null"],
        items={"type": "string"},
        maxItems=MAX_URLS_IN_A_FORM,
        title=title,
        description=description,
    )


def _required_urls(lines: list[str] | None) -> tuple[str, ...]:
    if urls := checked_urls(line for line in lines or () if line.strip()):
        return urls
    raise UsageError("give at least one URL")
