"""Gives a site another name. Its documents and history refer to its id; a trigger moves its grants and feed."""

from sqlalchemy import Engine
from sqlalchemy.exc import IntegrityError

from sitedex.admin.takedown import lock_by_name
from sitedex.errors import UsageError
from sitedex.job import TOPICS_SITE
from sitedex.store.database import durable_transaction
from sitedex.store.queries import Queries
from sitedex.validators import checked_site_name

SQL = Queries(__file__)


def rename_site(engine: Engine, old: str, new: str) -> bool:
    """Returns whether the site has its settings in a sites file, which must then be changed too."""
    try:
        checked_site_name(new)
    except ValueError as error:
        raise UsageError(str(error)) from None
    if TOPICS_SITE in (old, new):
        raise UsageError(f"the name {TOPICS_SITE!r} belongs to the site that holds the results of topics")
    with durable_transaction(engine) as connection:
        site_id = lock_by_name(connection, old)
        if old == new:
            raise UsageError(f"the site has the name {new!r} already")
        if SQL.is_worked_on(connection, site_id=site_id).scalar():
            raise UsageError(f"site {old!r} is being crawled; rename it when that has ended")
        try:
            return bool(SQL.rename(connection, site_id=site_id, old=old, new=new).scalar())
        except IntegrityError:
            raise UsageError(f"there is a site {new!r} already; `sitedex remove --site {new}` deletes it") from None
