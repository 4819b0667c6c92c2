"""The measure of a site: its words, and how often its own titles and headings find their page. It fails nothing."""

import logging
import time

from sqlalchemy.exc import DBAPIError

from sitedex.store.database import first_line
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)
SAMPLED_DOCUMENTS = 20  # Each gives its title, and its longest heading.
PLACES = 3  # A query finds its page if that is among so many results.
# The queries are given up at the longer of these two times, so that a busy server does not slow the crawl.
_SECONDS = 0.8
_SHARE_OF_THE_CRAWL = 0.015

log = logging.getLogger(__name__)


def measure(run: Run) -> None:
    try:
        _measure(run)
    except DBAPIError as error:
        log.warning("The site could not be measured: %s", first_line(error))


def _measure(run: Run) -> None:
    started = time.monotonic()
    with run.engine.begin() as connection:
        if SQL.repeat(connection, crawl_id=run.crawl_id).rowcount:
            return
        crawl_seconds = SQL.store_words(connection, crawl_id=run.crawl_id).scalar_one()
        sample = SQL.sample(connection, site_id=run.site_id, documents=SAMPLED_DOCUMENTS).all()
    deadline = started + max(_SECONDS, _SHARE_OF_THE_CRAWL * crawl_seconds)
    found = 0
    for name in sample:
        if time.monotonic() > deadline:  # The share of a part of the sample could look like a fall.
            log.info("The search for the site's own titles and headings took too long, so it is not recorded.")
            return
        found += name.url in _first_urls(run, name.query)
    with run.engine.begin() as connection:
        SQL.store_found(connection, crawl_id=run.crawl_id, queries=len(sample), found=found)


def _first_urls(run: Run, query: str) -> list[str]:
    """By words alone, so that the measure costs no request to an embedding service."""
    with run.engine.connect() as connection:
        return list(SQL.first_urls(connection, site=run.site.name, query=query, places=PLACES).scalars())
