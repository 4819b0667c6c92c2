"""Which sites a user may see. Each site has one DAG, and whoever may read that DAG may see the site."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Annotated, Self

from fastapi import Depends, HTTPException
from sqlalchemy import Engine

from sitedex.inputs.logins import Login, login_from_environment
from sitedex.orchestration.names import CRAWL_ADHOC, SITE_PREFIX, site_dag_id
from sitedex.status.sites import first_dags
from sitedex.web.dags import DagInfo, DagRunInfo, FindDagRun


class NotVisible(HTTPException):
    """A hidden site gets the same answer as one that does not exist."""

    def __init__(self) -> None:
        super().__init__(404, "It does not exist, or you may not read its site's DAG.")


@dataclass(frozen=True)
class Viewer:
    engine: Engine
    sites: Mapping[str, str]  # The DAG id of each visible site, sorted by site name.
    readable_dags: Set[str]
    find_dag_run: FindDagRun
    dags: Mapping[str, DagInfo]  # The readable ones that Airflow has, by their ids.
    login_for: Callable[[str], Login] = login_from_environment  # For an embedding service.

    @classmethod
    def of(
        cls,
        engine: Engine,
        site_dags: Mapping[str, str],
        readable_dags: Set[str],
        find_dag_run: FindDagRun,
        dags: Iterable[DagInfo],
    ) -> Self:
        sites = {site: dag_id for site, dag_id in site_dags.items() if dag_id in readable_dags}
        readable = {dag.dag_id: dag for dag in dags if dag.dag_id in readable_dags}
        return cls(engine, sites, readable_dags, find_dag_run, readable)

    @property
    def uncrawled_sites(self) -> set[str]:
        """The sites that have a DAG, and nothing in the index."""
        listed = {dag_id.removeprefix(SITE_PREFIX) for dag_id in self.dags if dag_id.startswith(SITE_PREFIX)}
        return listed - self.sites.keys()

    def dag(self, dag_id: str | None) -> DagInfo:
        return self.dags.get(dag_id or "", DagInfo(dag_id or ""))

    def readable_dag_run(self, dag_id: str | None, run_id: str | None) -> DagRunInfo | None:
        return self.find_dag_run(dag_id, run_id) if dag_id and run_id and dag_id in self.readable_dags else None

    def check(self, site: str | None) -> None:
        if site not in self.sites:
            raise NotVisible


def dags_of_sites(engine: Engine, known_dags: Set[str]) -> dict[str, str]:
    """The site's own DAG, or else the first that crawled it. A site crawled only with --direct gets the ad hoc DAG."""
    return {
        site: site_dag_id(site) if site_dag_id(site) in known_dags else first or CRAWL_ADHOC
        for site, first in first_dags(engine).items()
    }


def current_viewer() -> Viewer:
    """A placeholder. `build_app` replaces it with the real dependency."""
    raise HTTPException(401)


CurrentViewer = Annotated[Viewer, Depends(current_viewer)]
