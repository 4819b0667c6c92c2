"""Crawls in the test's own process, and reads the result through the public views."""

from sitedex.config import Site
from sitedex.job import Job
from sitedex.pipeline import run_directly
from sitedex.store.state.runs import Context

IMPATIENT = {"delay": 0, "fetch_retries": 1, "fetch_retry_delay": 0.01, "request_timeout": 20, "parser_processes": 1}


def rows_read(connection, table="page"):
    """A count that rises with each row of the table that this connection reads."""
    query = "select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relname = %s"
    return connection.exec_driver_sql(query, (table,)).scalar()


class Index:
    """One site, named `test`, whose URLs are told as paths where they lie on its website."""

    def __init__(self, engine, website):
        self.engine = engine
        self.website = website
        self.settings = {"name": "test", "start_urls": [website.url()], **IMPATIENT}
        self.connections = {}  # A Login for each Airflow Connection.
        self.runs = 0

    @property
    def context(self):
        site = Site(**self.settings)
        return Context(self.engine, lambda _: site, self.connections.__getitem__)

    def crawl(self, **job_fields):
        """Runs until the crawl has ended, and returns its summary."""
        job = Job(site=self.settings["name"], **job_fields)
        while True:
            outcome = run_directly(self.context, job)
            self.runs += 1
            if not outcome.needs_another_run:
                return outcome.summary
            job = job.continuation(outcome.summary.crawl_id)

    def sql(self, query, *parameters):
        with self.engine.begin() as connection:
            result = connection.exec_driver_sql(query, parameters)
            return result.all() if result.returns_rows else None

    def everything_stored(self):
        """All rows of all tables, as one text."""
        tables = self.sql(
            "select query_to_xml(format('select each::text from sitedex.%%I as each', tablename), true, false, '') "
            "from pg_tables where schemaname = %s",
            "sitedex",
        )
        return "".join(text for (text,) in tables)

    def path(self, url):
        return url and url.removeprefix(self.website.origin)

    def rows(self, view, order="url"):
        return self.sql(f"select * from sitedex.{view} where site = %s order by {order}", self.settings["name"])

    @property
    def documents(self):
        return {self.path(row.url): row for row in self.rows("documents")}

    @property
    def paths(self):
        return set(self.documents)

    @property
    def urls(self):
        return {self.path(row.url): row for row in self.rows("urls")}

    def state(self, path):
        row = self.urls[path]
        return row.status, row.reason

    def lineage(self, path):
        return [row for row in self.rows("lineage", "occurred_at") if self.path(row.url) == path]

    def find(self, query):
        """The paths of the documents that have all these words."""
        hits = self.sql(
            "select url from sitedex.find(%s, match => 'all', max_results => 1000, correct => false)", query
        )
        return {self.path(hit.url) for hit in hits}
