"""The tasks of a crawl. Each is a shell around one stage; XCom carries only the run's id and counts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self, cast

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import Context, XComArg, task

from sitedex.config import Defaults, Site
from sitedex.errors import UsageError
from sitedex.orchestration import forms
from sitedex.request import Request
from sitedex.sites_file import SitesFile

_FIRST_RETRY_DELAY = timedelta(seconds=10)
_LONGEST_RETRY_DELAY = timedelta(minutes=10)
_BOOKKEEPING_TIMEOUT = timedelta(hours=1)
_PROCESSING_TO_FETCHING = 10  # A run's pages may take this many times longer to process than to fetch.


@dataclass(frozen=True)
class CrawlTasks:
    """Builds tasks in the current DAG."""

    limits: Defaults  # The settings that shape the tasks, which must be known when the DAG is parsed.
    settings_for: Callable[[Request], Site]
    request_from_form: Callable[[Mapping[str, Any]], Request]

    @classmethod
    def of_site(cls, site: Site) -> Self:
        def settings_for(request: Request) -> Site:
            if request.site != site.name or request.start_urls:
                raise UsageError(f"request_id names a request for another DAG than that of site {site.name}")
            return site

        return cls(site, settings_for, lambda params: forms.site_request(site.name, params))

    @classmethod
    def of_any_site(cls, sites_file: SitesFile, request_from_form: Callable[[Mapping[str, Any]], Request]) -> Self:
        return cls(sites_file.defaults, lambda request: request.settings(sites_file), request_from_form)

    def all_stages(self) -> XComArg:
        """The whole pipeline. Returns its report."""
        run = self.discover()
        report = self.report(run)
        self.fetch(run) >> self.extract(run) >> self.clean(run) >> self.load(run) >> report >> self.next_run(run)
        return report

    def discover(self) -> XComArg:
        @task(multiple_outputs=False, **self._options(_BOOKKEEPING_TIMEOUT))
        def discover() -> int:
            """Opens or joins the site's crawl, and queues its start URLs, sitemaps and known URLs."""
            from sitedex.orchestration import runtime

            return runtime.discover(self.settings_for, self.request_from_form)

        return discover()

    def fetch(self, run: XComArg) -> XComArg:
        return self._mapped("fetch", "Downloads URLs politely, and queues the links that they hold.", run, 1)

    def extract(self, run: XComArg) -> XComArg:
        return self._mapped("extract", "Reads main text and metadata from each download.", run, _PROCESSING_TO_FETCHING)

    def clean(self, run: XComArg) -> XComArg:
        return self._mapped("clean", "Removes noise words, numbers and swear words.", run, _PROCESSING_TO_FETCHING)

    def load(self, run: XComArg) -> XComArg:
        return self._mapped("load", "Writes the full-text rows.", run, _PROCESSING_TO_FETCHING)

    def report(self, run: XComArg) -> XComArg:
        @task(multiple_outputs=False, **self._options(_BOOKKEEPING_TIMEOUT))
        def report(run: int) -> dict[str, Any]:
            """Applies removals under the brake, and fails if the crawl failed."""
            from sitedex.orchestration import runtime

            return runtime.report(self.settings_for, run)

        return report(cast(int, run))  # Airflow puts the value in the XComArg's place.

    def next_run(self, run: XComArg) -> TriggerDagRunOperator:
        return NextRunOperator(
            task_id="next_run",
            doc_md="Starts another run if max_run_minutes ended this one before the crawl was done.",
            settings_for=self.settings_for,
            run=run,
            **self._options(_BOOKKEEPING_TIMEOUT),
        )

    def _mapped(self, stage: str, doc: str, run: XComArg, time_factor: int) -> XComArg:
        timeout = timedelta(minutes=self.limits.max_run_minutes) * time_factor + _BOOKKEEPING_TIMEOUT

        @task(task_id=stage, doc_md=doc, multiple_outputs=False, **self._options(timeout))
        def work(run: int, worker: int) -> dict[str, int]:
            from sitedex.orchestration import runtime

            return runtime.work(self.settings_for, stage, run)

        return work.partial(run=run).expand(worker=list(range(self.limits.workers)))

    def _options(self, timeout: timedelta) -> dict[str, Any]:
        placement = {"pool": self.limits.pool, "queue": self.limits.queue}
        return {
            "retries": self.limits.task_retries,
            "retry_delay": _FIRST_RETRY_DELAY,
            "retry_exponential_backoff": 2,
            "max_retry_delay": _LONGEST_RETRY_DELAY,
            "execution_timeout": timeout,
            **{name: value for name, value in placement.items() if value},
        }


class NextRunOperator(TriggerDagRunOperator):
    template_fields = (*TriggerDagRunOperator.template_fields, "sitedex_run")

    def __init__(self, *, settings_for: Callable[[Request], Site], run: XComArg, **options: Any) -> None:
        super().__init__(trigger_dag_id="{{ dag.dag_id }}", logical_date=None, **options)
        self.settings_for = settings_for
        self.sitedex_run: Any = run

    def execute(self, context: Context) -> None:
        from sitedex.orchestration import runtime

        self.conf = runtime.next_run_conf(self.settings_for, self.sitedex_run)
        super().execute(context)
