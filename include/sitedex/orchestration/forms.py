"""The trigger forms, and the jobs made from their values. URLs that come from a form are never trusted.

form_values.py has the check of each `format`.
"""

from collections.abc import Mapping
from typing import Any

from airflow.sdk import Param
from msgspec.structs import replace

from sitedex.errors import UsageError
from sitedex.inputs.topics import Topic
from sitedex.job import ARTICLES_SITE, Addition, Job, JobKind, add_job, checked_urls, site_name_for, topic_job
from sitedex.orchestration.form_values import MAX_LINES, addresses_in

_ADDRESSES = "Public addresses, one on each line, with https:// or http://."
_SITE_NAME: dict[str, Any] = {"type": "string", "format": "sitedex-site", "title": "Site"}
_SITE_NAME_RULE = "Lower-case letters, digits, - and _."


def site_form() -> dict[str, Param]:
    return {
        "allow_deletions": Param(
            False,
            type="boolean",
            title="Allow deletions",
            description="Approves, for this crawl only, removals or mass changes that an earlier crawl held back.",
        )
    }


def site_request(site: str, params: Mapping[str, Any]) -> Job:
    return Job(site=site, allow_deletions=params.get("allow_deletions") is True)


def adhoc_form() -> dict[str, Param]:
    description = f"{_ADDRESSES} The crawl stays in their folders."
    urls = Param(description=description, type="array", title="Start URLs", **_lines_of("sitedex-start-urls"))
    return {"urls": urls} | site_form()


def adhoc_request(params: Mapping[str, Any]) -> Job:
    if not (start_urls := _urls(params["urls"])):
        raise UsageError("give at least one URL")
    return Job(
        site=site_name_for(start_urls),
        start_urls=start_urls,
        allow_deletions=params["allow_deletions"],
        from_stranger=True,
    )


def add_form() -> dict[str, Param]:
    return {
        "urls": _list_param("URLs", f"{_ADDRESSES} Their links are not followed.", "sitedex-urls"),
        "tag": _list_param("Tags", "One on each line. They join those that the URLs have.", "sitedex-lines"),
        "site": Param(ARTICLES_SITE, _SITE_NAME_RULE, **_SITE_NAME),
        "recheck": Param(False, type="boolean", title="Recheck", description="Also refresh the URLs added before."),
    } | site_form()


def add_urls_request(params: Mapping[str, Any]) -> Job:
    urls = _urls(params["urls"])
    if not (urls or params["recheck"]):
        raise UsageError("give at least one URL, or switch on Recheck")
    job = add_job(
        params["site"],
        map(Addition, urls),
        params["tag"] or (),
        rechecks=params["recheck"],
        allow_deletions=params["allow_deletions"],
    )
    return replace(job, from_stranger=True)


def topic_form() -> dict[str, Param]:
    usual = Topic(words="")
    count: dict[str, Any] = {"type": "integer", "format": "sitedex-count", "section": "Stop at"}
    return {
        "words": Param(type="string", format="sitedex-topic", title="Topic", description="A few words."),
        "start": _list_param("Start URLs", _ADDRESSES, "sitedex-urls"),
        "search": Param(
            None,
            type=["string", "null"],
            enum=[None, "searxng", "brave"],
            values_display={"null": "None", "searxng": "SearXNG", "brave": "Brave"},
            title="Web search",
            description="Start from a search through the Connection sitedex_searxng or sitedex_brave.",
        ),
        "searxng": Param(
            None,
            type=["string", "null"],
            format="sitedex-url",
            title="SearXNG address",
            description="Instead of a Connection, such as https://search.example.org/",
        ),
        "language": Param(
            None,
            type=["string", "null"],
            format="sitedex-language",
            title="Language",
            description="Of the words, as a code such as de.",
        ),
        "max_records": Param(usual.max_records, title="Results", **count),
        "max_requests": Param(usual.max_requests, title="Pages requested", **count),
        "max_minutes": Param(
            usual.max_minutes, type="number", format="sitedex-minutes", title="Minutes", section="Stop at"
        ),
    } | site_form()


def explore_topic_request(params: Mapping[str, Any]) -> Job:
    fields: dict[str, Any] = {name: params[name] for name in Topic.__struct_fields__}
    topic = Topic(**fields)
    job = topic_job(topic, _urls(params["start"]))
    return replace(job, allow_deletions=params["allow_deletions"], from_stranger=True)


def reindex_form() -> dict[str, Param]:
    site = Param(description=f"The name of a crawled site. {_SITE_NAME_RULE}", **_SITE_NAME)
    return {"site": site} | site_form()


def reindex_request(params: Mapping[str, Any]) -> Job:
    return Job(site=params["site"], kind=JobKind.REINDEX, allow_deletions=params["allow_deletions"])


def _list_param(title: str, description: str, value_format: str) -> Param:
    return Param(None, description, type=["array", "null"], title=title, **_lines_of(value_format))


def _lines_of(value_format: str) -> dict[str, Any]:
    return {"items": {"type": "string"}, "maxItems": MAX_LINES, "format": value_format}


def _urls(lines: list[str] | None) -> tuple[str, ...]:
    return checked_urls(addresses_in(lines))
