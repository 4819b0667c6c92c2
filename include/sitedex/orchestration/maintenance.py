"""The DAG that keeps the database small, added URLs fresh, and word stems in step with PostgreSQL."""

from typing import Any

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import DAG, Param, get_current_context, task

from sitedex.config import Defaults
from sitedex.orchestration import names
from sitedex.orchestration.form_values import MAX_DAYS
from sitedex.orchestration.task_options import task_options

_PURPOSE = "Trims old lineage and stale staging, and starts the recheck of added URLs and the reindex of old stems."


def maintenance_dag(*, lineage_days: int, staging_days: int, request_days: int, change_days: int = 30) -> DAG:
    return DAG(
        names.MAINTENANCE,
        description=_PURPOSE,
        doc_md=f"{_PURPOSE} It removes no document, and may run beside a crawl.",
        params={
            "lineage_days": _days(lineage_days, "Lineage", "Older steps go, except each URL's latest history."),
            "staging_days": _days(staging_days, "Staging", "Downloads that have waited so long are fetched again."),
            "request_days": _days(request_days, "Requests", "For requests that no DAG run has taken."),
            "change_days": _days(change_days, "Changes", "A reader of sitedex.changes may pause for so long."),
        },
        schedule="@daily",
        catchup=False,
        max_active_runs=1,
        tags=["sitedex"],
    )


def maintenance_tasks(settings: Defaults) -> None:
    options = task_options(settings)

    @task(multiple_outputs=False, **options)
    def trim() -> dict[str, int]:
        """Deletes old rows, in batches."""
        from sitedex.orchestration import runtime

        return runtime.trim(get_current_context()["params"])

    @task(multiple_outputs=False, **options)
    def find_additions() -> list[dict[str, Any]]:
        """Lists the sites whose added URLs are due."""
        from sitedex.orchestration import runtime

        return [{"site": site, "recheck": True} for site in runtime.sites_to_recheck()]

    @task(multiple_outputs=False, **options)
    def find_outdated_stems() -> list[dict[str, Any]]:
        """Lists the sites whose documents were made with other stemmers than this PostgreSQL's."""
        from sitedex.orchestration import runtime

        return [{"site": site} for site in runtime.sites_to_reindex()]

    trim()
    TriggerDagRunOperator.partial(
        task_id="recheck_additions", trigger_dag_id=names.ADD_URLS, logical_date=None, **options
    ).expand(conf=find_additions())
    TriggerDagRunOperator.partial(
        task_id="reindex_outdated_stems", trigger_dag_id=names.REINDEX, logical_date=None, **options
    ).expand(conf=find_outdated_stems())


def _days(default: int, title: str, description: str) -> Param:
    return Param(
        default,
        description,
        type="integer",
        minimum=1,
        maximum=MAX_DAYS,
        format="sitedex-days",
        title=f"{title} (days)",
    )
