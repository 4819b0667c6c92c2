"""Stops a site that no sites file lists from running without the `defaults` that it was made with."""

from sqlalchemy import Connection

from sitedex.errors import UsageError
from sitedex.inputs.sites_file import UnlistedSite
from sitedex.store.queries import Queries

SQL = Queries(__file__)


def keep_inheritance(connection: Connection, site_id: int, site: UnlistedSite) -> None:
    """Raises UsageError if the run would lose a setting by accident. Otherwise records the site's settings."""
    sites_file = str(site.sites_file) if site.sites_file else None
    earlier = SQL.inheritance(connection, site_id=site_id).one_or_none()
    # A change is intended if it is an edit of the same file, or if the other file names the setting.
    is_same_file = earlier and sites_file and earlier.sites_file in (sites_file, None)
    if earlier and not is_same_file and (lost := sorted(set(earlier.settings) - site.named_defaults)):
        origin = f"site {site.name!r} took {', '.join(lost)} from `defaults` in {earlier.sites_file or 'a sites file'}"
        if not sites_file:
            raise UsageError(f"{origin}, and no sites file is in use: give it with --config, or choose another name")
        raise UsageError(
            f"{origin}, which {sites_file} would undo: give the first file with --config, or name the same settings "
            f"under `defaults` in this one. `{lost[0]}:` with nothing after it gives that one up"
        )
    SQL.record(connection, site_id=site_id, settings=sorted(site.inherited), sites_file=sites_file)
