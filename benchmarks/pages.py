"""How long the pages inside Airflow take for one large site, without Airflow's check of the login."""

import argparse

from fastapi.testclient import TestClient
from sqlalchemy import Engine

from benchmarks.harness import print_machine, print_table, temporary_home
from benchmarks.readers import median_milliseconds
from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings
from sitedex.document import Document, Section
from sitedex.index.writer import settle_statistics, upsert_documents
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.queries import Queries
from sitedex.store.schema import open_database
from sitedex.web.app import build_app
from sitedex.web.viewer import Viewer, dags_of_sites

SQL = Queries(__file__)
MODELS = 200  # Documents that are really cleaned and loaded. The others are copies of them.
PAGES = {
    "Sites": "/",
    "One site": "/site?site=bench",
    "A run's tab, latest crawl": "/run?dag_id=bench&run_id=2",
    "A run's tab, earlier crawl": "/run?dag_id=bench&run_id=1",
    "URLs with a reason": "/urls?crawl_id=2&reason=not_found",
    "Lineage": "/lineage?url=https://example.org/999",
    "Search, 0.5% of documents match": "/search?q=mill7",
    "Search, all documents match": "/search?q=turbine",
    "Link report": "/links?site=bench",
}


def _fill(engine: Engine, urls: int) -> None:
    cleaner = Cleaner(engine, CleanSettings())
    models = {}
    for number in range(1, MODELS + 1):
        text = f"The turbine of mill{number} turns."
        document = Document(content_type="text/html", file_type="html", language="en", sections=[Section(text)])
        models[number] = cleaner.clean(CrawledDocument(document, f"https://example.org/{number}"))
    with engine.begin() as connection:
        for query in (SQL.site, SQL.crawls, SQL.runs, SQL.workers, SQL.pages, SQL.links, SQL.events):
            query(connection, urls=urls)
        upsert_documents(connection, 1, models)
        SQL.copy_documents(connection, models=MODELS)
        settle_statistics(connection)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        SQL.vacuum(connection)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--urls", type=int, default=200_000)
    urls = parser.parse_args().urls
    with temporary_home() as home:
        engine = open_database(PrivateCluster(home).url())
        _fill(engine, urls)
        client = TestClient(build_app(lambda: Viewer.of(engine, dags_of_sites(engine, set()), {"bench"}), ""))
        print_machine()
        print_table(
            ["Page", "ms"], [(name, round(median_milliseconds(client, address))) for name, address in PAGES.items()]
        )


if __name__ == "__main__":
    main()
