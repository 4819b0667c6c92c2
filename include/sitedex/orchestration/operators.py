"""The two tasks that need an operator class, because a decorated function is not enough."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import BaseOperator, Context, XComArg
from airflow.sdk.exceptions import AirflowFailException

from sitedex.config import Site
from sitedex.job import Job

if TYPE_CHECKING:
    from airflow.providers.openlineage.extractors import OperatorLineage
    from openlineage.client.event_v2 import Dataset

    from sitedex.orchestration.datasets import Datasets

RESULT = "result"  # The key of report's XCom. Unlike a return value, it is also set if the crawl fails.


class ReportOperator(BaseOperator):
    template_fields = ("sitedex_run",)

    def __init__(self, *, settings_for: Callable[[Job], Site], run: XComArg, **options: Any) -> None:
        super().__init__(**options)
        self.settings_for = settings_for
        self.sitedex_run: Any = run
        self._datasets: Datasets | None = None

    def execute(self, context: Context) -> None:
        from sitedex.orchestration import runtime

        summary, self._datasets = runtime.report(self.settings_for, self.sitedex_run)
        result = {"site": summary.site, "crawl_id": summary.crawl_id, "status": summary.status, **summary.counts}
        context["ti"].xcom_push(RESULT, result)
        if summary.has_failed:
            raise AirflowFailException(f"{summary.site}: {summary.message}")

    def get_openlineage_facets_on_complete(self, _task_instance: object) -> "OperatorLineage[Dataset, Any] | None":
        """The OpenLineage provider calls this, where it is installed, after a success and after a failure."""
        from airflow.providers.openlineage.extractors import OperatorLineage
        from openlineage.client.event_v2 import Dataset

        if self._datasets is None:
            return None
        return OperatorLineage(
            inputs=[Dataset(*each) for each in self._datasets.inputs],
            outputs=[Dataset(*each) for each in self._datasets.outputs],
        )


class NextRunOperator(TriggerDagRunOperator):
    template_fields = (*TriggerDagRunOperator.template_fields, "sitedex_run")

    def __init__(self, *, settings_for: Callable[[Job], Site], run: XComArg, **options: Any) -> None:
        super().__init__(trigger_dag_id="{{ dag.dag_id }}", logical_date=None, **options)
        self.settings_for = settings_for
        self.sitedex_run: Any = run

    def execute(self, context: Context) -> None:
        from sitedex.orchestration import runtime

        self.conf = runtime.next_run_conf(self.settings_for, self.sitedex_run)
        super().execute(context)
