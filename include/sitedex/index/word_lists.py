"""Stores the commonest words of a site's languages, so that search can tell a word that is spelt right from a slip.

The lists are those of the library wordfreq. docs/search.md credits their sources.
"""

from collections.abc import Iterable

from sqlalchemy import Connection

from sitedex.index.entry import ASSUMED_LANGUAGE, CleanDocument
from sitedex.store.queries import Queries

SQL = Queries(__file__)

_MOST_WORDS = 100_000  # Further down, a list has more slips than words.
_LISTED_AS = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "tl": "fil"}
_NEVER_CORRECTED = frozenset({"ja", "ko", "zh"})  # They are indexed as letters and pairs.


def store_word_lists(connection: Connection, site_id: int, documents: Iterable[CleanDocument]) -> None:
    """Commit soon: another site that needs the same new list waits until then."""
    languages = {each.document.language or ASSUMED_LANGUAGE for each in documents}
    wanted = {_LISTED_AS.get(language, language) for language in languages} - _NEVER_CORRECTED
    for language in SQL.add_languages(connection, site_id=site_id, languages=sorted(wanted)).scalars().all():
        store_word_list(connection, language)


def store_word_list(connection: Connection, language: str) -> None:
    import wordfreq  # It takes a third of a second, and most runs meet no new language.

    if not (path := wordfreq.available_languages().get(language)):
        return
    bands, count = [], 0
    for band in wordfreq.read_cBpack(path):  # The band at index n holds the words of frequency 9 - n / 100.
        if count < _MOST_WORDS:
            bands.append(" ".join(band))
            count += len(band)
    SQL.add_list(connection, language=language, bands=bands)
