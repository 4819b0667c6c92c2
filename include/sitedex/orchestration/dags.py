"""What all of sitedex's DAGs have in common."""

import os
from pathlib import Path

from airflow.sdk import DAG, Param, get_parsing_context

from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.inputs.sites_file import BrokenSite, SitesFile, locate_sites_file, parse_sites_file
from sitedex.orchestration import forms, names

_MAX_DESCRIPTION_LENGTH = 1000
_STAGES = """
| Task | Does |
|---|---|
| discover | Opens or resumes the crawl, and queues the URLs to request |
| fetch | Downloads them politely, with retries for each URL, and follows their links |
| extract | Reads main text and metadata |
| clean | Removes noise words, numbers and swear words |
| load | Writes the full-text rows |
| embed | With the setting `embeddings`: makes the vectors of new and changed passages |
| report | Applies removals, and fails if the crawl failed |
| publish | Updates the Asset `sitedex.<site>` if the index has changed |

Any task may be cleared or killed: the crawl goes on from where it was. Clear a run whose crawl failed, and
it crawls again. To see what happened to one URL, run `sitedex explain URL` or query `sitedex.lineage`.
"""


def sites_file_near(dag_file: str) -> SitesFile:
    """The file that SITEDEX_CONFIG names, or sites.yaml in include/ or beside the DAG file."""
    folder = Path(dag_file).parent
    return parse_sites_file(locate_sites_file(folder.parent / "include", folder))


def wanted_sites(dag_file: str) -> list[Site]:
    """All sites, or just one when Airflow parses the file to run that site's DAG. This saves time."""
    wanted = get_parsing_context().dag_id or os.environ.get(names.ONLY_DAG)
    sites_file = sites_file_near(dag_file)
    sites = [*sites_file.sites.values(), *sites_file.broken_sites.values()]
    return [site for site in sites if wanted in (None, names.site_dag_id(site.name))]


def check_sites_file(dag_file: str) -> None:
    """Raises the mistakes of all sites, which Airflow then shows as an import error."""
    if mistakes := sites_file_near(dag_file).mistakes:
        raise UsageError("\n".join(["These sites are not crawled until they are mended. The others are.", *mistakes]))


def pipeline_dag(dag_id: str, purpose: str, form: dict[str, Param], schedule: str | None = None) -> DAG:
    return DAG(
        dag_id,
        description=purpose,
        doc_md=f"{purpose}\n{_STAGES}",
        params=dict(form),
        schedule=schedule,
        catchup=False,
        max_active_runs=1,
        tags=["sitedex"],
    )


def site_dag(site: Site) -> DAG:
    dag_id, form = names.site_dag_id(site.name), forms.site_form()
    if not isinstance(site, BrokenSite):
        return pipeline_dag(dag_id, f"Crawls the site {site.name} into PostgreSQL.", form, site.schedule)
    dag = pipeline_dag(dag_id, f"{names.CANNOT_CRAWL}{site.mistake}"[:_MAX_DESCRIPTION_LENGTH], form, site.schedule)
    dag.tags.add("wrong settings")
    return dag
