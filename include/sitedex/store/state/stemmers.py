"""Detects that PostgreSQL's stemmers have changed since a site was indexed, as after a major upgrade."""

from sqlalchemy import Connection

from sitedex.digests import digest
from sitedex.store.queries import Queries
from sitedex.store.transitions import redoing

SQL = Queries(__file__)

# A value for clean_rules that equals no digest, so that the next crawl or reindex cleans the page again.
_OUTDATED = "other stemmers"
# Stop words and inflected words in each script that has a stemmer. Every stemmer is given all of them.
_SAMPLE = """
    the and der und le de el och ja и
    generously universities organization skies running emergency
    system systeme häuser schülerinnen ergebnisse aufeinanderfolgenden lichamelijke mogelijkheden
    continuellement anciennes nacionalidades corriendo informações abbandonarlo divano cântărețului
    klokkerne undersøkelsen friheten kärlekens taloissamme raamatutega házakban kitaplarımız namuose
    etxeetako bhfuinneog mempermainkan gradovima
    красивейшими ανθρώπων գրքերով المكتبات ביכער लड़कियों किताबहरू புத்தகங்கள்
"""


def mark_outdated_pages(connection: Connection, site_id: int) -> None:
    """Has the site's pages cleaned again if other stemmers made them. The caller holds the lock on the site's row."""
    if SQL.record_stemmers(connection, site_id=site_id, stemmers=_fingerprint(connection)).rowcount:
        redoing.outdate_stems(connection, site_id=site_id, outdated=_OUTDATED)


def sites_with_outdated_stems(connection: Connection) -> list[str]:
    """The sites that have a document made by other stemmers, or by unknown ones."""
    return list(SQL.outdated_sites(connection, stemmers=_fingerprint(connection), outdated=_OUTDATED).scalars())


def _fingerprint(connection: Connection) -> str:
    """Includes the major version, because a sample may miss a change, and Snowball changes only with that."""
    return digest(tuple(SQL.sample_stems(connection, words=_SAMPLE.split()).one()))
