"""What the browser is given, and what it gives back."""

from dataclasses import dataclass

from sitedex.fetch.http.transport import Response
from sitedex.fetch.sources.browser.failures import ScriptFailure
from sitedex.fetch.sources.browser.gateway import Gateway


@dataclass(frozen=True)
class Visit:
    url: str
    document: Response
    gateway: Gateway
    wait_for: str | None  # A CSS selector.


@dataclass(frozen=True)
class Rendering:
    url: str  # Where the page is now, or wanted to go.
    has_left: bool  # Whether it wanted to load another document.
    html: str
    has_text: bool  # More than an error message has.
    failures: frozenset[ScriptFailure]
