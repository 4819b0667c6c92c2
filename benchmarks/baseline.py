"""What a data engineer would write instead: Scrapy, default trafilatura, and a table with a tsvector under GIN.

Usage: python -m benchmarks.baseline DATABASE_URL START_URL...
"""

import sys
from collections.abc import Iterator
from typing import Any

import psycopg
import scrapy
import trafilatura
from scrapy.crawler import CrawlerProcess

from sitedex.store.queries import Queries

SQL = Queries(__file__)
BATCH = 100


class Manuals(scrapy.Spider):  # type: ignore[misc]
    name = "manuals"

    def __init__(self, database_url: str, start_urls: list[str]) -> None:
        super().__init__(start_urls=start_urls)
        self.database = psycopg.connect(database_url, autocommit=True)
        self.database.execute(SQL.create.sql)
        self.rows: list[dict[str, str]] = []
        self.seen = set(start_urls)

    def parse(self, response: Any) -> Iterator[Any]:
        text = trafilatura.extract(response.text, url=response.url, with_metadata=True)
        self.rows.append({"url": response.url, "title": response.css("title::text").get(""), "content": text or ""})
        if len(self.rows) >= BATCH:
            self.flush()
        # Leaner than LinkExtractor, which would cost the baseline a good deal more.
        for href in {href.partition("#")[0] for href in response.xpath("//a/@href").getall()}:
            url = response.urljoin(href)
            if url not in self.seen and url.startswith(tuple(self.start_urls)):
                self.seen.add(url)
                yield scrapy.Request(url)

    def flush(self) -> None:
        with self.database.transaction(), self.database.cursor() as cursor:
            cursor.executemany(SQL.insert.sql, self.rows)
        self.rows.clear()

    def closed(self, reason: str) -> None:
        self.flush()


if __name__ == "__main__":
    process = CrawlerProcess(
        {
            "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
            "DOWNLOAD_DELAY": 0,
            "LOG_LEVEL": "ERROR",
            "TELNETCONSOLE_ENABLED": False,
        }
    )
    process.crawl(Manuals, sys.argv[1], sys.argv[2:])
    process.start()
