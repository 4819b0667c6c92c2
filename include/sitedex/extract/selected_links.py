"""Keeps the words of links that a site's selectors leave out from being indexed under the links' targets."""

import re
from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import Connection

from sitedex.document import Document
from sitedex.index.analysis.patterns import PATTERNS
from sitedex.store.queries import Queries

SQL = Queries(__file__)
_words = re.compile(PATTERNS["run_pattern"]).findall


def note_selected_links(connection: Connection, documents: Mapping[int, Document]) -> None:
    """Fetch reads links without selectors, so a link counts as selected if all its words are in the document."""
    texts: dict[int, list[str]] = defaultdict(list)
    for row in SQL.link_texts(connection, page_ids=list(documents)):
        texts[row.source_id].append(row.anchor_text)
    rows = []
    for page_id, document in documents.items():
        words = set(_words("\n".join([document.content, *document.margins])))
        rows.append({"page_id": page_id, "texts": [text for text in texts[page_id] if words.issuperset(_words(text))]})
    SQL.store.for_each(connection, rows)
