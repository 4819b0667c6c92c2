"""The Python client, kept to the sites that are served. Every route and tool reads through it."""

import json
import logging
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from sitedex.errors import UsageError
from sitedex.search.client import Client, Facet, PassageHit, SectionHit, StoredDocument
from sitedex.serve.arguments import FacetsArguments, FindArguments, PassagesArguments, SearchArguments

search_log = logging.getLogger("sitedex.searches")


class NoSuchDocument(UsageError):
    pass


class ServedSites:
    def __init__(self, client: Client, names: Iterable[str], *, logs_searches: bool) -> None:
        self.names = sorted({name.lower() for name in names})
        self._client = client
        self._logs_searches = logs_searches

    def without_documents(self) -> list[str]:
        return [name for name in self.names if not self._client.find(site=name, max_results=1)]

    def find(self, asked: FindArguments) -> list[SectionHit]:
        start = time.perf_counter()
        hits = self._client.find(**self._confined(asked))
        # An empty page past the first does not tell how many match.
        self._log("find", asked, hits, hits[0].total if hits else None if asked.skip else 0, start)
        return hits

    def passages(self, asked: PassagesArguments) -> list[PassageHit]:
        start = time.perf_counter()
        hits = self._client.passages(**self._confined(asked))
        self._log("passages", asked, hits, len(hits), start)
        return hits

    def facets(self, asked: FacetsArguments) -> list[Facet]:
        return self._client.facets(**self._confined(asked))

    def document(self, url: str, site: str | None = None) -> StoredDocument:
        if document := self._client.document(url, sites=self._served(site, "site")):
            return document
        raise NoSuchDocument("url: no document has this address")

    def _confined(self, asked: SearchArguments) -> dict[str, Any]:
        """The client's arguments, narrowed to the sites that are both served and asked for."""
        filters = dict(asked.filters)
        sites = {*self._served(asked.site, "site")} & {*self._served(filters.pop("site", None), "filters")}
        if len(sites) == 1:  # The argument is quicker than the filter.
            return vars(asked) | {"site": sites.pop(), "filters": filters}
        return vars(asked) | {"site": None, "filters": filters | {"site": sorted(sites)}}

    def _served(self, named: object, parameter: str) -> list[str]:
        if named is None:
            return self.names
        names = [str(name).lower() for name in (named if isinstance(named, list) else [named])]
        if not set(names) <= set(self.names):
            raise UsageError(f"{parameter}: only these sites are served: {', '.join(self.names)}")
        return names

    def _log(
        self,
        function: str,
        asked: SearchArguments,
        hits: list[SectionHit] | list[PassageHit],
        total: int | None,
        start: float,
    ) -> None:
        if self._logs_searches:
            line = {
                "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
                "function": function,
                **asked.model_dump(include={"query", "site", "filters", "typing", "skip"}),
                "searched_for": hits[0].searched_for if hits else None,
                "total": total,
                "ms": round((time.perf_counter() - start) * 1000, 1),
            }
            search_log.info(json.dumps(line))
