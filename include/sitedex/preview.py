"""Takes one URL through fetch, extract and clean, without a database. `sitedex preview` shows the result."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from msgspec import Struct

from sitedex import urls
from sitedex.clean.cleaner import CrawledDocument, masked
from sitedex.clean.transform import Transform
from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.discover.scope import Scope
from sitedex.document import Document, Download, Link
from sitedex.extract.member_rules import MemberRules
from sitedex.extract.reader import read_document
from sitedex.fetch.result import FetchResult
from sitedex.fetch.trial import Trial
from sitedex.inputs.buckets import FilesystemFor, no_filesystem
from sitedex.inputs.logins import Login
from sitedex.inputs.sites_file import SitesFile
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.content import decompress
from sitedex.store.state.frontier import Candidate, Via


class PreviewedSection(Struct):
    anchor: str | None
    section: list[str]
    markdown: str


class PreviewedLink(Struct):
    url: str
    text: str
    reason: Reason | None  # Why a crawl would not follow it.


class Preview(Struct, kw_only=True):
    url: str  # At the end of its redirects.
    reason: Reason | None = None  # Why a crawl would not index it.
    detail: str | None = None
    http_status: int | None = None
    file_type: str | None = None
    title: str | None = None
    description: str | None = None
    keywords: list[str] = []
    author: str | None = None
    published_at: datetime | None = None
    language: str | None = None
    fields: dict[str, str | list[str]] = {}
    content: str = ""
    sections: list[PreviewedSection] = []
    links: list[PreviewedLink] = []


def site_for(url: str, sites_file: SitesFile) -> Site:
    """The first site whose scope holds the URL, else the first that excludes it, else one made from the defaults."""
    scopes = [(site, Scope(site)) for site in sites_file.sites.values()]
    holding = [site for site, scope in scopes if not scope.rejection_reason(url)]
    excluding = [site for site, scope in scopes if scope.excludes(url) and scope.is_on_a_start_host(url)]
    if sites := holding or excluding or [site for site, _ in scopes if site.folder_of(url)]:
        return sites[0]
    start_url = url if url.startswith(urls.WEB_SCHEMES) else urls.folder_of(url)
    return SitesFile(sites_file.defaults).site_or_default("preview", [start_url])


def preview_url(
    url: str, site: Site, login_for: Callable[[str], Login], filesystem_for: FilesystemFor = no_filesystem
) -> Preview:
    """Also reads a URL outside the site's scope, and gives the reason why a crawl would not."""
    if not (url.startswith(urls.WEB_SCHEMES) or site.folder_of(url)):
        site = _for_saved_page(url, site)
    with ParserPool(1, site.parser_timeout, site.parser_memory) as parsers, Transform(site) as transform:
        trial = Trial(site, login_for, filesystem_for)
        url, result = trial.fetch(url if site.renders else urls.without_route(url), parsers)
        info, admission = result.info, trial.admission_for(url, parsers)
        preview = Preview(url=url, reason=info.reason, detail=info.detail, http_status=info.http_status)
        links = result.scan.links if result.scan else []
        try:
            if result.body is not None:
                download = Download(url, decompress(result.body), result.declared_type, None, result.media_type)
                document = extracted(download, site, parsers)
                links = links or document.links
                _show(cleaned(url, document, site, transform), preview)
        except Rejected as rejection:
            preview.reason, preview.detail = rejection.reason, rejection.detail
    if reason := admission.judge(Candidate(url=url, found_via=Via.LINK)).reason:
        preview.reason, preview.detail = reason, None
    preview.links = [_judged(link, url, result, site, admission) for link in links if not link.is_asset]
    if result.scan:
        preview.links += (PreviewedLink(*link, Reason.ACTION_LINK) for link in result.scan.action_links.items())
    return preview


def _for_saved_page(url: str, site: Site) -> Site:
    """The site's settings, with the file's folder as its start URL."""
    place = {"start_urls": (urls.folder_of(url),), "base_url": None, "include": (), "login": None}
    settings: dict[str, Any] = {name: getattr(site, name) for name in Site.model_fields} | place
    if not any(url.startswith(f"{bucket.scheme}://") for bucket in site.buckets):
        settings["conn_id"] = None
    return Site.model_construct(**settings)


def extracted(download: Download, site: Site, parsers: ParserPool) -> Document:
    return parsers.call(read_document, download, site.extract, site.ocr, MemberRules.of(site))


def cleaned(url: str, document: Document, site: Site, transform: Transform) -> Document:
    if site.language != "auto":
        document.language = site.language
    return masked(transform.apply(CrawledDocument(document, url)), site.clean)


def _show(document: Document, preview: Preview) -> None:
    preview.file_type, preview.language, preview.fields = document.file_type, document.language, document.fields
    preview.title, preview.description, preview.keywords = document.title, document.description, document.keywords
    preview.author, preview.published_at, preview.content = document.author, document.published_at, document.content
    preview.detail = "; ".join(filter(None, [document.ocr_note, document.truncation])) or None
    preview.sections = [PreviewedSection(s.anchor, s.headings, s.markdown or s.text) for s in document.sections]


def _judged(link: Link, found_on: str, result: FetchResult, site: Site, admission: Admission) -> PreviewedLink:
    candidate = admission.judge(Candidate(url=link.url, found_via=Via.LINK), found_on)
    is_nofollow = result.is_nofollow or (link.is_nofollow and site.obeys_page_directives)
    return PreviewedLink(link.url, link.text, candidate.reason or (Reason.NOFOLLOW if is_nofollow else None))
