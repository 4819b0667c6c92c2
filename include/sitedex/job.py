"""What a run is asked to do."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from itertools import starmap
from typing import Protocol, Self
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from sitedex import urls
from sitedex.config import Site
from sitedex.digests import digest
from sitedex.errors import UsageError
from sitedex.inputs.buckets import FilesystemFor, names_a_store, object_url
from sitedex.inputs.folders import file_url, looks_local, path_in
from sitedex.inputs.logins import Login
from sitedex.inputs.sites_file import SitesFile
from sitedex.inputs.topics import MAX_BUDGET, MAX_TOPIC_LENGTH, Topic
from sitedex.text.encoding import one_line
from sitedex.validators import web_url

ARTICLES_SITE = "articles"
TOPICS_SITE = "topics"
MAX_TAGS = 50
MAX_TAG_LENGTH = 100


class JobKind(StrEnum):
    CRAWL = auto()
    ADD = auto()
    TOPIC = auto()
    REINDEX = auto()


class Addition(Struct, frozen=True, array_like=True):
    url: str
    tags: tuple[str, ...] = ()


class Job(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Holds no secrets, because it is stored with its run. The settings come from the sites file."""

    site: str
    kind: JobKind = JobKind.CRAWL
    start_urls: tuple[str, ...] = ()  # Of a site that is not in the sites file.
    additions: tuple[Addition, ...] = ()
    queued_urls: tuple[str, ...] = ()  # The URLs that the previous run added.
    rechecks: bool = False  # Whether the URLs that were added before are refreshed too.
    topic: Topic | None = None
    allow_deletions: bool = False
    from_stranger: bool = False  # Its URLs came by form or REST, so none of them is trusted.
    is_attended: bool = False  # The command line waits for the run, and starts the next one itself.
    sites_file: str | None = None  # The command line's file, for the advice on repeating the command.
    crawl_id: int | None = None  # The crawl that it continues.

    @property
    def added_urls(self) -> tuple[str, ...]:
        return self.queued_urls + tuple(addition.url for addition in self.additions)

    def continuation(self, crawl_id: int) -> Self:
        """The next run's job. Only this passes an approval of deletions from one run to the next."""
        queued_urls = self.added_urls if self.allow_deletions else ()  # Only approval needs them.
        return replace(self, crawl_id=crawl_id, additions=(), queued_urls=queued_urls)

    def settings(self, sites_file: SitesFile) -> Site:
        if self.start_urls and self.site in sites_file.sites:
            raise UsageError(f"the sites file has a site {self.site!r} already; crawl that one, or choose another name")
        site = sites_file.site_or_default(self.site, self.start_urls)
        # A topic's scope is the whole web, not the folders of its start URLs.
        return site.model_copy(update={"include": site.include or (".",)}) if self.topic else site


class Assignment(Protocol):
    """What is needed to request a job's URLs. A `Run` provides it, and so does a `Trial`, without a database."""

    @property
    def job(self) -> Job: ...

    @property
    def site(self) -> Site: ...

    @property
    def login_for(self) -> Callable[[str], Login]: ...

    @property
    def filesystem_for(self) -> FilesystemFor: ...


def add_job(
    site: str | None,
    additions: Iterable[Addition],
    tags: Iterable[str],
    *,
    rechecks: bool,
    allow_deletions: bool = False,
    keeps_routes: bool = False,
) -> Job:
    """Each URL once, with its own tags and the common ones."""
    common = checked_tags(tags)
    merged: dict[str, tuple[str, ...]] = {}
    for addition in additions:
        url = addition.url if keeps_routes else urls.without_route(addition.url)
        merged[url] = checked_tags([*merged.get(url, common), *addition.tags])
    return Job(
        site=site or ARTICLES_SITE,
        kind=JobKind.ADD,
        additions=tuple(starmap(Addition, merged.items())),
        rechecks=rechecks,
        allow_deletions=allow_deletions,
    )


def topic_job(topic: Topic, start_urls: Iterable[str]) -> Job:
    start_urls, words = checked_urls(start_urls), one_line(topic.words, MAX_TOPIC_LENGTH + 1)
    if not re.search(r"[^\W_]", words) or len(words) > MAX_TOPIC_LENGTH:
        raise UsageError(f"a topic is one or more words, in at most {MAX_TOPIC_LENGTH} characters")
    if not (start_urls or topic.searxng or topic.search):
        raise UsageError("a topic needs somewhere to begin: start URLs, a SearXNG address, or a search Connection")
    if not all(0 < limit <= MAX_BUDGET for limit in (topic.max_records, topic.max_requests, topic.max_minutes)):
        raise UsageError(f"each of a topic's limits is more than 0, and at most {MAX_BUDGET:,}")
    if topic.searxng and topic.search:
        raise UsageError("give a SearXNG address or a search Connection, not both")
    if topic.language and not re.fullmatch("[A-Za-z]{2}", topic.language):
        raise UsageError(f"a topic's language is an ISO 639-1 code such as en, not {topic.language[:20]!r}")
    searxng = topic.searxng and checked_urls([topic.searxng])[0].partition("?")[0].removesuffix("/search")
    topic = replace(topic, words=words, searxng=searxng, language=topic.language and topic.language.lower())
    return Job(site=TOPICS_SITE, kind=JobKind.TOPIC, start_urls=start_urls, topic=topic)


def checked_tags(texts: Iterable[str]) -> tuple[str, ...]:
    tags = tuple(dict.fromkeys(filter(None, (one_line(text, MAX_TAG_LENGTH + 1) for text in texts))))
    if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in tags):
        raise UsageError(f"a URL may get {MAX_TAGS} tags at a time, of up to {MAX_TAG_LENGTH} characters each")
    return tags


def checked_urls(texts: Iterable[str], check: Callable[[str], str] = web_url) -> tuple[str, ...]:
    """Each URL once, normalised. Raises UsageError if any of them is invalid."""
    try:
        return tuple(dict.fromkeys(map(check, texts)))
    except ValueError as error:
        raise UsageError(str(error)) from None


def known_form_of(text: str) -> str:
    """A URL or a path in the form in which it is stored."""
    if names_a_store(text):
        return checked_urls([text], object_url)[0]
    if looks_local(text) or os.path.lexists(text):
        path = path_in(text)
        return file_url(path) + ("/" if text.endswith("/") or path.is_dir() else "")
    if url := urls.normalise(text):
        return url + urls.route_of(text)
    raise UsageError(f"{text[:100]!r} is not a URL such as https://example.org/page")


def site_name_for(start_urls: Sequence[str]) -> str:
    """A name for the host and folder, so that a crawl of another folder on the host is another site."""
    # A bucket may have the name of a host, so its scheme stays.
    folders = sorted(
        {url.replace("//", "", 1) if names_a_store(url) else urls.twin_key(urls.folder_of(url)) for url in start_urls}
    )
    spelling = unquote(folders[0]).removesuffix("/")
    name = re.sub(r"[^a-z0-9_]+", "-", re.sub("^_", "folder_", spelling.lower().replace("/", "_"))).strip("-")
    tells_the_scope = len(folders) == 1 and re.fullmatch(r"[a-z0-9]*([./:][a-z0-9]+)*", spelling) and len(name) <= 80
    return name if name and tells_the_scope else f"{name[:80]}-{digest(folders)[:6]}".lstrip("-")
