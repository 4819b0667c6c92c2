"""Fetches one URL from the source that a crawl would use, but without a database."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.errors import UsageError
from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.fetcher import Fetcher
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.probe import trial_keeper
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.sources.choice import Sources
from sitedex.inputs.logins import Login
from sitedex.job import Job, JobKind
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.frontier import AddedBy, Role, Via


@dataclass(frozen=True)
class _SingleUrl:
    job: Job
    site: Site
    login_for: Callable[[str], Login]


def fetch_single(
    url: str, site: Site, login_for: Callable[[str], Login], parsers: ParserPool
) -> tuple[str, FetchResult]:
    """The URL at the end of its redirects, and its result. The URL is trusted, like one that the operator adds."""
    assignment = _SingleUrl(Job(site=site.name, kind=JobKind.ADD), site, login_for)
    classifier = ResponseClassifier(site, parsers, topic_patterns=())
    robots = Robots(site, politeness=None)
    keeper = trial_keeper(site, login_for)
    with Transport(site) as transport, closing(Sources(assignment, transport, robots, classifier, keeper)) as sources:
        result = Fetcher(site, sources, classifier, Admission(site), renewal=None).fetch_url(_claim(url, site))
    if keeper and keeper.failure:
        raise UsageError(f"the login failed: {keeper.failure}")
    return (result.info.redirects[-1], result.target) if result.target and result.info.redirects else (url, result)


def _claim(url: str, site: Site) -> Claim:
    return Claim(
        id=0,
        url=url,
        host=urls.host_of(url),
        role=Role.PAGE,
        found_via=Via.FOLDER if site.folder_of(url) else Via.ADDED,
        depth=0,
        barren_pages=0,
        attempts=0,
        claims=0,
        added_by=AddedBy.OPERATOR,
        tags=[],
        link_text=None,
        has_document=False,
        indexed_fingerprint=None,
        script_failures=None,
        etag=None,
        last_modified=None,
        body_hash=None,
    )
