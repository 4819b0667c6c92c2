"""What Markdown and the change feed add to the CPU time of a page, from its body to its row."""

import time
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness import print_table, temporary_home
from benchmarks.meter import cpu_of, postmaster_of
from benchmarks.search import store
from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings, ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.reader import read_document
from sitedex.index.analysis.stems import DatabaseStems
from sitedex.index.entry import CleanDocument
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.sandbox.gc_tuning import collect_garbage_rarely
from sitedex.store.queries import Queries
from sitedex.store.state.content import pack, unpack
from sitedex.store.upgrade import open_database

SQL = Queries(__file__)
ONE_PAGE_IN = 4
BATCH = 10


class _Side:
    """A database of its own, and the CPU seconds spent on it."""

    def __init__(self, home: Path, has_markdown: bool) -> None:
        self.engine = open_database(PrivateCluster(home).url())
        self.seconds = Counter[str]()
        self._postmaster = postmaster_of(home)
        self._has_markdown = has_markdown
        self._cleaner = Cleaner(DatabaseStems(self.engine), CleanSettings())
        self._ids = count()
        with self.engine.begin() as connection:
            SQL.create_site(connection)
            if not has_markdown:
                SQL.turn_the_feed_off(connection)

    def load(self, downloads: list[Download]) -> None:
        with ExitStack() as patches:
            if not self._has_markdown:
                patches.enter_context(patch("sitedex.extract.formats.html.sections.MarkdownWriter", _NoMarkdown))
                patches.enter_context(patch("sitedex.clean.cleaner.stored_markdown", lambda *_: (None, [])))
                patches.enter_context(patch.object(CleanDocument, "digest", 0))
            own, database = time.process_time(), cpu_of(self._postmaster)
            store(self.engine, 1, {next(self._ids): self._cleaned(each) for each in downloads})
            self.seconds.update({"own": time.process_time() - own, "database": cpu_of(self._postmaster) - database})

    def _cleaned(self, download: Download) -> CleanDocument:
        document = unpack(pack(read_document(download, ExtractSettings())), Document)
        return unpack(pack(self._cleaner.clean([CrawledDocument(document, download.url)])[0]), CleanDocument)


class _NoMarkdown:
    def __init__(self, *_: object) -> None:
        self.write = lambda _: ""


def print_markdown_cost(manuals: Mapping[str, Path]) -> None:
    """The two sides take turns every few pages, so that the machine's drift reaches both."""
    collect_garbage_rarely()
    downloads = [
        Download(f"https://example.org/{name}/{path.relative_to(folder)}", path.read_bytes(), "text/html")
        for name, folder in manuals.items()
        for path in sorted(folder.rglob("*.html"))[::ONE_PAGE_IN]
    ]
    with temporary_home() as first, temporary_home() as second:
        sides = {"With Markdown and the feed": _Side(first, True), "Without": _Side(second, False)}
        for turn, start in enumerate(range(0, len(downloads), BATCH)):
            for side in list(sides.values())[:: -1 if turn % 2 else 1]:
                side.load(downloads[start : start + BATCH])
                if turn == 0:  # Imports and models.
                    side.seconds.clear()
    print_table(
        [f"{len(downloads) - BATCH} pages", "CPU s", "PostgreSQL's part"],
        ([name, f"{side.seconds.total():.1f}", f"{side.seconds['database']:.1f}"] for name, side in sides.items()),
    )
