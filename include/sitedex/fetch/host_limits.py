"""How fast one host, or one folder, may be read, and the queue sizes that follow from that."""

from dataclasses import dataclass
from typing import Self

from sitedex.config import MAX_HOST_PAUSE, Site


@dataclass(frozen=True)
class HostLimits:
    delay: float  # The least time between the starts of two requests.
    concurrency: int  # The most requests at once.

    @classmethod
    def of_host(cls, site: Site, crawl_delay: float = 0) -> Self:
        """`crawl_delay` is that of the host's robots.txt."""
        return cls(max(site.delay, min(crawl_delay, MAX_HOST_PAUSE)), site.concurrency)

    @property
    def backlog(self) -> int:
        """How many URLs to lease at once: enough to keep the host busy between two commits."""
        return 2 * self.concurrency if self.delay else max(64, 4 * self.concurrency)

    @property
    def spare_threads(self) -> int:
        """Extra threads, which send the host's next requests while the other threads parse their pages."""
        return 0 if self.delay else self.concurrency // 2
