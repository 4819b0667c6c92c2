"""Tells the user about linked files and pages that lie on the site's own hosts, but outside its scope."""

import re
from collections import Counter

from sqlalchemy import Connection

from sitedex import urls
from sitedex.discover.admission import Admission
from sitedex.discover.landings import read_landings
from sitedex.discover.scope import is_a_file
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)
MANY_PAGES = 20
_URLS_READ = 10_000
_FOLDERS_NAMED = 3


def note_on_what_lies_outside(connection: Connection, run: Run) -> str | None:
    """A site with `include` or a folder gets no note: its user has chosen what it holds."""
    if run.site.include or run.site.folders:
        return None
    admission = Admission(run.site)
    read_landings(connection, run, admission)
    hosts = {urls.twin_key(url).partition("/")[0] for url in run.site.web_start_urls}
    twins = [*hosts, *(f"www.{host}" for host in hosts)]
    found = SQL.linked_outside(connection, site_id=run.site_id, hosts=twins, limit=_URLS_READ).scalars().all()
    files = [url for url in found if is_a_file(url)]
    pages = [url for url in found if not is_a_file(url)]
    groups = {"file": files, "page": pages if len(pages) >= MANY_PAGES else []}
    counts = [f"{len(each):,} linked {name}{'s' * (len(each) > 1)}" for name, each in groups.items() if each]
    if not counts:
        return None
    places = [place for each in groups.values() for place in _commonest_places(each, _FOLDERS_NAMED)]
    in_scope = [_pattern(folder) for folder in admission.scope.folders]
    if admission.scope.landings:  # `include` would also replace the rule for files below a start URL that redirects.
        indexed = SQL.indexed_files(connection, site_id=run.site_id, hosts=twins, limit=_URLS_READ).scalars()
        beside = [url for url in indexed if not urls.twin_key(url).startswith(admission.scope.folders)]
        in_scope += _commonest_places(beside, len(beside))
    patterns = dict.fromkeys([*in_scope, *places])
    setting = ", ".join(f"'{pattern}'" for pattern in patterns)
    return f"the scope leaves out {' and '.join(counts)} on the same host; to reach more, set include: [{setting}]"


def _commonest_places(found: list[str], limit: int) -> list[str]:
    """Patterns for their top folders. A URL that lies in none is named itself."""
    places = Counter("".join(re.split(r"(?<=[/?])", urls.twin_key(url))[:2]) for url in found)
    # The bare host stands for its front page alone.
    return [_pattern(place) + "$" * (not place.partition("/")[2]) for place, _ in places.most_common(limit)]


def _pattern(prefix: str) -> str:
    """It stands in YAML's single quotes."""
    return r"^https?://(www\.)?" + re.escape(prefix).replace("'", "''")
