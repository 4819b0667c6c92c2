"""What the browser is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sitedex.fetch.http.transport import Response
from sitedex.fetch.sources.browser.failures import ScriptFailure
from sitedex.fetch.sources.browser.gateway import Gateway


@dataclass(frozen=True)
class Visit:
    url: str
    gateway: Gateway
    document: Response | None = None  # Without one, the browser requests the URL itself, and may go on to others.
    wait_for: str | None = None  # A CSS selector.
    storage: str | None = field(default=None, repr=False)  # The argument of storage.js, as JSON.
    cookies: Mapping[str, str] = field(default_factory=dict, repr=False)
    needs_sandbox: bool = False


class NoSandbox(Exception):
    """The visit needs Chromium's sandbox, which this machine does not allow."""


@dataclass(frozen=True)
class Rendering:
    url: str  # Where the page is now, or wanted to go.
    has_left: bool  # Whether it wanted to load another document.
    html: str
    has_text: bool  # Whether it has more text than an error message.
    failures: frozenset[ScriptFailure]
    is_cut: bool  # Whether a list went on past the limits of scrolling.
