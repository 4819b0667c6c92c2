"""The URLs that answers point to: links, the ends of redirects, and the entries of sitemaps and feeds."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from sitedex import urls
from sitedex.discover.admission import Admission
from sitedex.discover.following import LinkFollower, LinkSource
from sitedex.fetch.result import Answer, Claim
from sitedex.fetch.scan.results import Listing
from sitedex.reasons import Reason
from sitedex.store.frontier import AddedBy, Find, Frontier, Role, Via
from sitedex.store.workers import Worker

_LINKS_STILL_COUNT = (None, Reason.NOINDEX, Reason.JAVASCRIPT_SHELL)


class Sightings:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._admission = Admission(worker.run.site)
        self._follower = LinkFollower(worker)

    def queue_redirect_targets(self, connection: Connection, answers: Sequence[tuple[Claim, Answer]]) -> dict[str, int]:
        finds = (
            self._admission.judge(_redirect_target(claim, answer.facts.redirects[-1]), claim.url)
            for claim, answer in answers
            if answer.facts.redirects and answer.facts.reason in (Reason.MOVED, Reason.TEMPORARY_REDIRECT)
        )
        return Frontier(self._worker, connection).offer(finds)

    def queue_links(self, connection: Connection, answers: Sequence[tuple[Claim, Answer]]) -> None:
        sources = []
        frontier = Frontier(self._worker, connection)
        for claim, answer in answers:
            if claim.is_only_added:
                continue
            if answer.listing:
                frontier.offer(self._admission.judge(find) for find in _entries(claim, answer.listing))
            elif answer.survey and answer.facts.reason in _LINKS_STILL_COUNT:
                links = answer.survey.links
                if answer.is_nofollow:
                    links = [replace(link, is_nofollow=True) for link in links]
                elif claim.depth == 0:  # Deeper pages name a feed each, of their comments.
                    self.queue_listings(connection, answer.survey.feeds, Via.LINK, claim.id)
                sources.append(LinkSource(claim.id, claim.url, claim.depth, links, answer.survey.bad_hrefs))
        self._follower.follow(connection, sources)

    def queue_listings(
        self, connection: Connection, listing_urls: Iterable[str], via: Via, found_on_id: int | None = None
    ) -> None:
        finds = (Find(url=url, found_via=via, role=Role.LISTING, found_on_id=found_on_id) for url in listing_urls)
        Frontier(self._worker, connection).offer(map(self._admission.judge, finds))


def _redirect_target(claim: Claim, url: str) -> Find:
    find = Find(url=url, found_via=Via.REDIRECT, found_on_id=claim.id, depth=claim.depth, link_text=claim.link_text)
    if claim.added_by:
        # The operator vouched for a host, not for wherever it redirects.
        find.added_by = claim.added_by if urls.host_of(url) == claim.host else AddedBy.STRANGER
        find.found_via, find.tags = Via.ADDED, claim.tags
    return find


def _entries(claim: Claim, listing: Listing) -> Iterator[Find]:
    via = Via.FEED if listing.is_feed else Via.SITEMAP
    page_depth = 1 if claim.role is Role.LISTING else claim.depth + 1
    for entry in listing.entries:
        role, depth = (Role.LISTING, claim.depth + 1) if entry.is_listing else (Role.PAGE, page_depth)
        yield Find(
            url=entry.url, found_via=via, role=role, depth=depth, found_on_id=claim.id, modified_at=entry.modified_at
        )
