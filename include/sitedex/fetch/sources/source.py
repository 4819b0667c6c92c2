"""What every source must offer. Its response is classified, scanned and stored in the same way, whatever the source."""

from typing import Protocol

from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim


class Source(Protocol):
    """A source lasts for the whole task. Many threads call it at once."""

    is_remote: bool  # Whether a server responds. Only then is the status stored, and a soft 404 looked for.

    def get(self, claim: Claim, chain: RedirectChain, max_bytes: int) -> Response | None:
        """The response for `chain.url`, or for the end of its redirects, which are added to the chain.

        None leaves the target of a redirect to be fetched as a URL of its own. Raises Rejected if there is no response.
        """
