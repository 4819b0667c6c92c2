"""The trigger forms, and the jobs made from their values. URLs that come from a form are never trusted."""

from collections.abc import Mapping
from typing import Any

from airflow.sdk import Param
from msgspec.structs import replace

from sitedex.errors import UsageError
from sitedex.inputs.buckets import STORE_KINDS
from sitedex.inputs.topics import MAX_TOPIC_LENGTH, Topic
from sitedex.job import ARTICLES_SITE, Addition, Job, JobKind, add_job, checked_urls, site_name_for, topic_job
from sitedex.validators import SITE_NAME

MAX_URLS_IN_A_FORM = 1000

# Airflow quotes the part of the schema that a value fails, so each has a description.
# The start URLs of a command may be folders or buckets. From a form, `discover` refuses those.
_URL = {
    "pattern": rf"^\s*(([Hh][Tt][Tt][Pp][Ss]?|file|{'|'.join(STORE_KINDS)})://.+)?\s*$",
    "description": "Give the whole address, such as https://example.org/",
}
_SITE_NAME: dict[str, Any] = {"pattern": f"^{SITE_NAME}$", "title": "Site"}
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
    urls = Param(
        type="array",
        items={"type": "string", **_URL},
        contains={"pattern": r"\S", "description": "Give at least one URL"},
        maxItems=MAX_URLS_IN_A_FORM,
        title="Start URLs",
        description="Public addresses, one on each line, with https:// or http://. The crawl stays in their folders.",
    )
    return {"urls": urls} | site_form()


def adhoc_request(params: Mapping[str, Any]) -> Job:
    start_urls = _urls(params["urls"])
    return Job(
        site=site_name_for(start_urls),
        start_urls=start_urls,
        allow_deletions=params["allow_deletions"],
        from_stranger=True,
    )


def add_form() -> dict[str, Param]:
    return {
        "urls": _list_param(
            "URLs", "Public addresses, one on each line, with https:// or http://. Their links are not followed.", _URL
        ),
        "tag": _list_param("Tags", "One on each line. They join those that the URLs have."),
        "site": Param(ARTICLES_SITE, _SITE_NAME_RULE, type="string", **_SITE_NAME),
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
    limit: dict[str, Any] = {"section": "Stop at", "exclusiveMinimum": 0}
    return {
        "words": Param(
            type="string", pattern=r"\w", maxLength=MAX_TOPIC_LENGTH, title="Topic", description="A few words."
        ),
        "start": _list_param("Start URLs", "Public addresses, one on each line, with https:// or http://.", _URL),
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
            pattern=_URL["pattern"],
            title="SearXNG address",
            description="Instead of a Connection, such as https://search.example.org/",
        ),
        "language": Param(
            None,
            type=["string", "null"],
            pattern="^[A-Za-z]{2}$",
            title="Language",
            description="Of the words, as a code such as de.",
        ),
        "max_records": Param(usual.max_records, type="integer", title="Results", **limit),
        "max_requests": Param(usual.max_requests, type="integer", title="Pages requested", **limit),
        "max_minutes": Param(usual.max_minutes, type="number", title="Minutes", **limit),
    } | site_form()


def explore_topic_request(params: Mapping[str, Any]) -> Job:
    fields: dict[str, Any] = {name: params[name] for name in Topic.__struct_fields__}
    topic = Topic(**fields)
    job = topic_job(topic, _urls(params["start"]))
    return replace(job, allow_deletions=params["allow_deletions"], from_stranger=True)


def reindex_form() -> dict[str, Param]:
    site = Param(type="string", description=f"The name of a crawled site. {_SITE_NAME_RULE}", **_SITE_NAME)
    return {"site": site} | site_form()


def reindex_request(params: Mapping[str, Any]) -> Job:
    return Job(site=params["site"], kind=JobKind.REINDEX, allow_deletions=params["allow_deletions"])


def _list_param(title: str, description: str, item_rules: Mapping[str, str] | None = None) -> Param:
    return Param(
        None,
        type=["array", "null"],
        items={"type": "string", **(item_rules or {})},
        maxItems=MAX_URLS_IN_A_FORM,
        title=title,
        description=description,
    )


def _urls(lines: list[str] | None) -> tuple[str, ...]:
    return checked_urls(line for line in lines or () if line.strip())
