"""The locks on a site, which last until the transaction ends.

To avoid deadlocks, take them in this order: the site's link texts (see clean/link_texts.py), its documents, its
statistics, its row. A transaction that has locked the documents exclusively may take the last two in any order.
"""

from sqlalchemy import Connection

from sitedex.store.queries import Queries

SQL = Queries(__file__)
_EVERY_SITE = 0  # No site has this id.


def share_documents(connection: Connection, site_id: int) -> None:
    """For a load, which writes the documents of its own pages before it locks the site. Loads may share this lock."""
    SQL.share_documents(connection, site_ids=[_EVERY_SITE, site_id])


def lock_documents(connection: Connection, site_id: int | None) -> None:
    """For any other transaction that may change or delete the site's documents. None locks all sites."""
    if site_id:
        SQL.share_documents(connection, site_ids=[_EVERY_SITE])
    SQL.lock_documents(connection, site_id=site_id or _EVERY_SITE)


def lock_statistics(connection: Connection, site_id: int) -> None:
    """Covers the site's terms and words. The trigger that counts documents takes it too."""
    SQL.lock_statistics(connection, site_id=site_id)
