"""How a job is started: by a DAG run's conf, or by a command. This module does not import Airflow."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID

from msgspec.structs import asdict, replace
from sqlalchemy import Engine

from sitedex.errors import UsageError
from sitedex.inputs.folders import FILE_SCHEME, path_in
from sitedex.inputs.topics import Topic
from sitedex.job import Job, JobKind, site_name_for
from sitedex.orchestration.names import REQUEST_ID, site_dag_id
from sitedex.status.runs import starting_run
from sitedex.status.summary import Summary

_MAX_URLS_REPEATED = 100  # Instead of a longer list, all added URLs are rechecked.


@dataclass(frozen=True)
class Repeat:
    """How to repeat a crawl in the way it was started: by a command, or by triggering a DAG."""

    allows_deletions: bool
    command: str | None = None
    dag_id: str | None = None
    conf: str | None = None  # JSON. A site's own DAG needs none.

    @classmethod
    def of_crawl(cls, engine: Engine, summary: Summary, *, allow_deletions: bool) -> Self:
        run = starting_run(engine, summary.crawl_id, summary.kind)
        values = _form_values(run.job) | ({"allow_deletions": True} if allow_deletions else {})
        if run.dag_id is None or run.job.is_attended:
            return cls(allow_deletions, command=_command_line(run.job, values | {"direct": run.dag_id is None}))
        needs_conf = values and run.dag_id != site_dag_id(run.job.site)
        conf = json.dumps(values, ensure_ascii=False) if needs_conf else None
        return cls(allow_deletions, dag_id=run.dag_id, conf=conf)

    def __str__(self) -> str:
        if self.command:
            return f"run: {self.command}"
        if self.conf:
            return f"trigger {self.dag_id} with the configuration {self.conf}"
        return f"trigger {self.dag_id}{' with allow_deletions switched on' if self.allows_deletions else ''}"


def failure_with_advice(engine: Engine, summary: Summary) -> str:
    if not summary.needs_approval:
        return str(summary.message)
    return f"{summary.message}; if that is intended, {Repeat.of_crawl(engine, summary, allow_deletions=True)}"


def conf_of_stored_job(job: Job, request_id: UUID) -> dict[str, Any]:
    """The tasks read the id. The form's values serve a run that is triggered again, without trust or approval."""
    has_own_name = job.kind is JobKind.CRAWL and job.start_urls and job.site != site_name_for(job.start_urls)
    return _form_values(job) | ({"site": job.site} if has_own_name else {}) | {REQUEST_ID: str(request_id)}


def check_same_site(conf: Mapping[str, Any], job_of_form: Job) -> None:
    """For a run that is triggered again. A form may not name the site of its URLs, or it could empty any site."""
    if (site := str(conf.get("site", job_of_form.site))) != job_of_form.site:
        command = _command_line(replace(job_of_form, site=site), _form_values(job_of_form))
        raise UsageError(f"a command named this site, and a form cannot, so to crawl it again, run: {command}")


def _form_values(job: Job) -> dict[str, Any]:
    """The form values that repeat the job, without those that are at their defaults."""
    values: dict[str, Any] = {}
    match job.kind:
        case JobKind.CRAWL:
            values = {"urls": list(job.start_urls)}
        case JobKind.ADD:
            urls = list(job.added_urls) if len(job.added_urls) <= _MAX_URLS_REPEATED else []
            values = {"urls": urls, "site": job.site, "recheck": job.rechecks or not urls}
        case JobKind.TOPIC if job.topic:
            usual = asdict(Topic(words=""))
            values = {name: value for name, value in asdict(job.topic).items() if value != usual[name]}
            values["start"] = list(job.start_urls)
        case JobKind.REINDEX:
            values = {"site": job.site}
    return {name: value for name, value in values.items() if value}


def _command_line(job: Job, values: dict[str, Any]) -> str:
    """A command's flags are named as its DAG's Params are."""
    values = {"site": None if job.topic else job.site, "config": job.sites_file} | values
    words = values.pop("words", None)
    arguments = [str(path_in(url)) if url.startswith(FILE_SCHEME) else url for url in values.pop("urls", [])]
    if words:
        return shlex.join(["sitedex", job.kind, *_flags(values), "--", words])  # The words may begin with a hyphen.
    return shlex.join(["sitedex", job.kind, *arguments, *_flags(values)])


def _flags(values: dict[str, Any]) -> list[str]:
    flags = []
    for name, value in values.items():
        flag = f"--{name.replace('_', '-')}"
        for each in filter(None, value if isinstance(value, list) else [value]):
            flags += [flag] if each is True else [flag, str(each)]
    return flags
