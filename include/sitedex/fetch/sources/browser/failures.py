"""Decides whether a page may be indexed although some of its scripts or requests failed.

Many good pages have a failure, such as a blocked tracker, which looks the same as a failure that loses text. So a
page's failures are stored with its document, and only a new failure keeps a changed text out of the index.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto

from sitedex.fetch.result import Claim
from sitedex.reasons import Reason, Rejected


class Severity(IntEnum):
    MINOR = auto()  # A request that sitedex refused or stopped waiting for, or an uncaught error.
    MISSING = auto()  # Data that does not exist. The page may have been deleted, or the data may be optional.
    MAJOR = auto()
    TRANSIENT = auto()  # A major failure on the page's own host, which may pass on a retry.


@dataclass(frozen=True, order=True)
class ScriptFailure:
    severity: Severity
    description: str  # The same in every crawl for the same failure. It holds no query, which may hold a secret.
    is_refused: bool = False  # Whether sitedex itself kept the request or its response back.

    def as_rejection(self) -> Rejected:
        reason = Reason.DATA_MISSING if self.severity is Severity.MISSING else Reason.SCRIPT_FAILED
        return Rejected(reason, self.description)


def against_a_change(failures: Iterable[ScriptFailure], claim: Claim, *, has_text: bool) -> ScriptFailure | None:
    """The worst failure that may be the cause of a change to the page's document."""
    new = (each for each in failures if each.description not in (claim.script_failures or ()))
    return max((each for each in new if each.severity is not Severity.MISSING or not has_text), default=None)


def against_indexing(
    failures: Iterable[ScriptFailure], claim: Claim, *, has_text: bool, has_retries: bool
) -> ScriptFailure | None:
    """The worst failure that may have left an error message in place of the content."""
    if not has_text:
        return max((each for each in failures if each.severity >= Severity.MAJOR), default=None)
    worst = against_a_change(failures, claim, has_text=True)
    return worst if worst and worst.severity is Severity.TRANSIENT and has_retries else None
