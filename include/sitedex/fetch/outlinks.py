"""Queues the URLs that results point to: links, the targets of redirects, and the entries of sitemaps and feeds."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace
from sqlalchemy import Connection

from sitedex import urls
from sitedex.discover.admission import Admission
from sitedex.discover.following import LinkFollower, LinkSource
from sitedex.document import READ_IN_PART
from sitedex.fetch.result import Claim, FetchResult, FetchResults
from sitedex.fetch.scan.results import Entry, Listing, PageScan
from sitedex.reasons import Reason
from sitedex.store.state.frontier import AddedBy, Candidate, Frontier, Role, Via
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import redoing

_LOGINS = (Reason.LOGIN_PAGE, Reason.LOGIN_LINK)


class Outlinks:
    def __init__(self, worker: Worker, admission: Admission) -> None:
        self._worker = worker
        self._admission = admission
        self._follower = LinkFollower(worker, admission)

    def queue_redirect_targets(self, connection: Connection, results: FetchResults) -> dict[str, int]:
        candidates = (
            self._admission.judge(_redirect_target(claim, result.info.redirects[-1]), claim.url)
            for claim, result in results
            if result.info.redirects and result.info.reason in (Reason.MOVED, Reason.TEMPORARY_REDIRECT)
        )
        return Frontier(self._worker, connection).offer(candidates)

    def queue_links(self, connection: Connection, results: FetchResults) -> None:
        sources = []
        without_a_body: dict[str | None, list[int]] = {None: [], READ_IN_PART: []}
        frontier = Frontier(self._worker, connection)
        for claim, result in results:
            if claim.is_only_added:
                continue
            if result.listing:
                entries = _entries(claim, result.listing, with_routes=self._worker.run.site.renders)
                frontier.offer(map(self._admission.judge, entries))
            elif (scan := result.scan or result.login_scan) and self._links_count(claim, result.info.reason):
                sources.append(source := _link_source(claim, result, scan))
                # The feeds of deeper pages usually list only comments.
                if claim.depth == 0 and not (result.is_nofollow or source.is_a_login_page):
                    self.queue_listings(connection, scan.feeds, Via.LINK, claim.id)
                if result.info.reason:
                    without_a_body[READ_IN_PART if scan.has_more_links else None].append(claim.id)
        # These links replace those of the last good body. If that comes back, it must be scanned again.
        for rules, page_ids in without_a_body.items():
            if page_ids:
                redoing.set_scan_rules(connection, page_ids=page_ids, rules=rules)
        self._follower.follow(connection, sources)

    def _links_count(self, claim: Claim, reason: Reason | None) -> bool:
        """The link report names the pages whose links do not count."""
        if reason in _LOGINS:
            # A document keeps its own links during an outage. With credentials, a link could start another session.
            return not (claim.has_document or claim.is_a_duplicate or self._worker.run.site.has_credentials)
        return reason in (None, Reason.NOINDEX, Reason.JAVASCRIPT_SHELL)

    def queue_listings(
        self, connection: Connection, listing_urls: Iterable[str], via: Via, found_on_id: int | None = None
    ) -> None:
        candidates = (
            Candidate(url=url, found_via=via, role=Role.LISTING, found_on_id=found_on_id) for url in listing_urls
        )
        Frontier(self._worker, connection).offer(map(self._admission.judge, candidates))


def _link_source(claim: Claim, result: FetchResult, scan: PageScan) -> LinkSource:
    return LinkSource(
        claim.id,
        claim.url,
        claim.depth,
        [replace(link, is_nofollow=True) for link in scan.links] if result.is_nofollow else scan.links,
        scan.bad_hrefs,
        claim.barren_pages,
        scan.fragments,
        scan.action_links,
        anchors=scan.anchors,
        is_noindex=result.info.reason is Reason.NOINDEX,
        is_a_login_page=result.info.reason in _LOGINS,
        sentences=scan.sentences,
    )


def _redirect_target(claim: Claim, url: str) -> Candidate:
    candidate = Candidate(
        url=url,
        found_via=Via.REDIRECT,
        found_on_id=claim.id,
        depth=claim.depth,
        barren_pages=claim.barren_pages,
        link_text=claim.link_text,
    )
    if claim.added_by:
        # The operator trusts the added URL's host, but not every host that it redirects to.
        candidate.added_by = claim.added_by if urls.host_of(url) == urls.host_of(claim.url) else AddedBy.STRANGER
        candidate.found_via, candidate.tags = Via.ADDED, claim.tags
    return candidate


def _entries(claim: Claim, listing: Listing, *, with_routes: bool) -> Iterator[Candidate]:
    via = Via.FEED if listing.is_feed else Via.SITEMAP
    page_depth = 1 if claim.role is Role.LISTING else claim.depth + 1
    for entry in chain(listing.entries, map(Entry, sorted(listing.translations))):
        role, depth = (Role.LISTING, claim.depth + 1) if entry.is_listing else (Role.PAGE, page_depth)
        url = entry.url + entry.route if with_routes else entry.url
        yield Candidate(
            url=url, found_via=via, role=role, depth=depth, found_on_id=claim.id, modified_at=entry.modified_at
        )
