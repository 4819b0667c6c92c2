"""Judges the reply at the end of a URL's redirects."""

from collections.abc import Sequence
from http import HTTPStatus

from sitedex.config import Site
from sitedex.digests import digest
from sitedex.fetch.http.transport import Reply
from sitedex.fetch.result import Answer, Claim, Facts
from sitedex.fetch.scan.directives import directives_in
from sitedex.fetch.scan.listing import MAX_LISTING_BYTES, is_listing, read_listing
from sitedex.fetch.scan.page import survey_body
from sitedex.fetch.scan.results import Brief, PageSurvey
from sitedex.reasons import Reason
from sitedex.sandbox.pool import ParserPool
from sitedex.store.content import compress
from sitedex.store.frontier import Role
from sitedex.text.encoding import one_line

_MAX_HEADER_LENGTH = 300
_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action")


class Inspector:
    def __init__(self, site: Site, parsers: ParserPool, topic_patterns: Sequence[str]) -> None:
        self._site = site
        self._topic_patterns = topic_patterns
        self._parsers = parsers

    def max_bytes(self, role: Role) -> int:
        return {Role.PAGE: self._site.max_bytes, Role.LISTING: MAX_LISTING_BYTES, Role.CHECK: 0}[role]

    def inspect(self, claim: Claim, url: str, reply: Reply) -> Answer:
        declared_type = _header(reply, "Content-Type")
        facts = Facts(http_status=reply.status, content_type=_media_type(declared_type))
        answer = Answer(facts=facts, declared_type=declared_type)
        is_not_modified = reply.status == HTTPStatus.NOT_MODIFIED and url == claim.url and bool(claim.conditions)
        directives = directives_in(reply.headers.getlist("X-Robots-Tag"), self._site.robots_name)
        if is_not_modified:
            facts.is_unchanged = True
        else:
            facts.reason, facts.detail = self._objection(claim.role, reply)
            if facts.reason:
                return answer
            self._read(answer, claim, url, reply)
        if self._site.respect_robots and claim.role is Role.PAGE:
            directives |= answer.survey.directives if answer.survey else set()
            answer.is_nofollow = "nofollow" in directives
            # A login or maintenance page often says noindex, which is no word on the page that it hides.
            if "noindex" in directives and not facts.reason:
                facts.reason, facts.is_unchanged = Reason.NOINDEX, False
        if not (facts.reason or facts.is_unchanged):
            answer.body = compress(reply.body)
        return answer

    def survey(self, url: str, reply: Reply) -> tuple[str, PageSurvey | None]:
        brief = Brief(
            url,
            _header(reply, "Content-Type"),
            reply.header("Refresh"),
            self._site.robots_name,
            self._site.check_assets,
            self._topic_patterns,
        )
        return self._parsers.call(survey_body, reply.body, brief)

    def _objection(self, role: Role, reply: Reply) -> tuple[Reason | None, str | None]:
        if any(name in reply.headers for name in _CHALLENGE_HEADERS):
            return Reason.BOT_CHALLENGE, None
        if reply.failure:
            return reply.failure, None
        if role is Role.CHECK:
            return Reason.OUT_OF_SCOPE, "the link works"
        if reply.is_media:
            return Reason.UNSUPPORTED_TYPE, "sound and video are not downloaded"
        if not reply.is_whole:
            return Reason.TOO_LARGE, f"more than {self.max_bytes(role):,} bytes"
        return None, None

    def _read(self, answer: Answer, claim: Claim, url: str, reply: Reply) -> None:
        facts = answer.facts
        facts.size_bytes, facts.body_hash = len(reply.body), digest(reply.body)
        facts.etag, facts.last_modified = _header(reply, "ETag"), _header(reply, "Last-Modified")
        if claim.role is Role.LISTING or is_listing(reply.body):
            answer.listing = listing = self._parsers.call(read_listing, reply.body, url)
            facts.reason = Reason.LISTING
            facts.detail = "; ".join(filter(None, [f"{len(listing.entries):,} URLs", listing.flaw]))
        elif url == claim.url and facts.body_hash == claim.body_hash:
            facts.is_unchanged = True
        else:
            answer.media_type, answer.survey = self.survey(url, reply)
            if answer.survey:
                _note_survey(facts, answer.survey, claim)
            else:
                facts.likeness = facts.body_hash


def _note_survey(facts: Facts, survey: PageSurvey, claim: Claim) -> None:
    facts.viewstate_bytes, facts.canonical_url = survey.viewstate_bytes, survey.canonical_url
    facts.likeness = next(iter(survey.likenesses), None)
    # A notice of maintenance is content like any other, unless it takes another text's place.
    replaces_a_document = claim.has_document and facts.likeness != claim.indexed_likeness
    if survey.obstacle is not Reason.MAINTENANCE_PAGE or replaces_a_document:
        facts.reason = survey.obstacle


def _header(reply: Reply, name: str) -> str | None:
    return one_line(reply.header(name) or "", _MAX_HEADER_LENGTH) or None


def _media_type(declared_type: str | None) -> str | None:
    return declared_type and declared_type.partition(";")[0].strip().lower()
