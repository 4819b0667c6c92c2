"""What a run reads and writes, named as OpenLineage names datasets."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from sitedex import urls
from sitedex.store.state.runs import Run

_VIEWS = "documents", "urls", "lineage", "crawls"


class Dataset(NamedTuple):
    namespace: str
    name: str


@dataclass(frozen=True)
class Datasets:
    inputs: tuple[Dataset, ...] = ()
    outputs: tuple[Dataset, ...] = ()

    @classmethod
    def of_run(cls, run: Run) -> Self:
        added = [f"{urls.origin_of(addition.url)}/" for addition in run.job.additions]
        with run.engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            host, port, database = driver.info.host, driver.info.port, driver.info.dbname
        server = f"postgres://{'localhost' if host.startswith('/') else host}:{port}"
        return cls(
            inputs=tuple(dict.fromkeys(map(_source, added or run.site.start_urls))),
            outputs=tuple(Dataset(server, f"{database}.sitedex.{view}") for view in _VIEWS),
        )


def _source(url: str) -> Dataset:
    """Without the query, which may hold a key."""
    parts = urlsplit(url)
    return Dataset(f"{parts.scheme}://{parts.netloc}" if parts.netloc else parts.scheme, parts.path)
