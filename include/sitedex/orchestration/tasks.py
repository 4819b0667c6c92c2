"""The tasks of a crawl. Each wraps one stage. XCom carries only the run's id and counts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import Asset, AssetAlias, BaseOperator, TaskGroup, TriggerRule, XComArg, get_current_context, task

from sitedex.config import Defaults, Site
from sitedex.errors import UsageError
from sitedex.inputs.sites_file import BrokenSite, SitesFile
from sitedex.job import Job
from sitedex.orchestration import assets, forms
from sitedex.orchestration.operators import RESULT, NextRunOperator, ReportOperator
from sitedex.orchestration.task_options import BOOKKEEPING_TIMEOUT, Callback, task_options

_PROCESSING_TO_FETCHING = 10  # Processing a run's pages may take this many times as long as fetching them.


def crawl_group(site: Site, *, group_id: str | None = None, on_failure: Sequence[Callback] = ()) -> TaskGroup:
    """One whole crawl, for a DAG of your own. Tasks downstream of the group run only once it has succeeded."""
    tasks = CrawlTasks.of_site(site, on_failure=on_failure)
    with TaskGroup(group_id or f"crawl_{site.name}", tooltip=f"Crawls the site {site.name}.") as group:
        run = tasks.discover(takes_stored_requests=False)
        report = tasks.report(run)
        tasks.fetch_to_embed(run) >> tasks.rest(run) >> report
        # The group's only leaf, so that a skipped `publish` does not skip the user's downstream tasks.
        done = EmptyOperator(task_id="done", trigger_rule=TriggerRule.NONE_FAILED_MIN_ONE_SUCCESS)
        done << [report, tasks.publish(report)]
    return group


@dataclass(frozen=True)
class CrawlTasks:
    """Builds tasks in the current DAG."""

    limits: Defaults  # The settings that shape the tasks, which must be known when the DAG is parsed.
    settings_for: Callable[[Job], Site]
    request_from_form: Callable[[Mapping[str, Any]], Job]
    outlet: Asset | AssetAlias
    on_failure: Sequence[Callback] = ()
    embeds: bool = False

    @classmethod
    def of_site(cls, site: Site, *, on_failure: Sequence[Callback] = ()) -> Self:
        def settings_for(job: Job) -> Site:
            if isinstance(site, BrokenSite):
                raise UsageError(site.mistake)
            if job.site != site.name or job.start_urls:
                raise UsageError(f"request_id names a request for another DAG than that of site {site.name}")
            return site

        def request_from_form(params: Mapping[str, Any]) -> Job:
            return forms.site_request(site.name, params)

        return cls(
            site, settings_for, request_from_form, assets.site_asset(site.name), on_failure, bool(site.embeddings)
        )

    @classmethod
    def of_any_site(
        cls,
        sites_file: SitesFile,
        request_from_form: Callable[[Mapping[str, Any]], Job],
        *,
        on_failure: Sequence[Callback] = (),
    ) -> Self:
        def settings_for(job: Job) -> Site:
            return job.settings(sites_file)

        embeds = any(settings.embeddings for settings in (sites_file.defaults, *sites_file.sites.values()))
        return cls(sites_file.defaults, settings_for, request_from_form, assets.ANY_SITE, on_failure, embeds)

    def all_stages(self) -> None:
        """The whole pipeline. `next_run` is a leaf that fails with `report`, which keeps a failed crawl's run red."""
        run = self.discover(takes_stored_requests=True)
        report = self.report(run)
        self.fetch_to_embed(run) >> report >> self.next_run(run)
        self.publish(report)

    def discover(self, *, takes_stored_requests: bool) -> XComArg:
        @task(multiple_outputs=False, **self._options())
        def discover() -> int:
            """Checks the set-up, opens or joins the site's crawl, and queues start URLs, sitemaps and known URLs."""
            from sitedex.orchestration import runtime

            return runtime.discover(self.settings_for, self.request_from_form, takes_stored_requests)

        return discover()

    def fetch_to_embed(self, run: XComArg) -> list[XComArg | BaseOperator]:
        """Returns what the crawl's end waits for. If `embed` fails, `report` still runs, and fails the crawl."""
        # A scan takes far longer to read than to download. Each of its pages has a time limit.
        reading_factor = None if self.limits.ocr else _PROCESSING_TO_FETCHING
        fetch = self._mapped("fetch", "Downloads URLs politely, and queues the links that they hold.", run, 1)
        extract = self._mapped("extract", "Reads main text and metadata from each download.", run, reading_factor)
        clean = self._mapped("clean", "Removes noise words, numbers and swear words.", run, _PROCESSING_TO_FETCHING)
        load = self._mapped("load", "Writes the full-text rows.", run, _PROCESSING_TO_FETCHING)
        fetch >> extract >> clean >> load
        if not self.embeds:
            return [load]
        ended = EmptyOperator(task_id="embed_ended", trigger_rule=TriggerRule.ALL_DONE)
        load >> self.embed(run) >> ended
        return [load, ended]

    def embed(self, run: XComArg) -> XComArg:
        # A large site's first embedding takes hours. One task serves, since a local model uses all of its cores.
        @task(multiple_outputs=False, **self._options(timeout=None))
        def embed(run: int) -> dict[str, int]:
            """Makes the vectors of new and changed passages."""
            from sitedex.orchestration import runtime

            return runtime.embed(self.settings_for, run)

        return embed(run)  # type: ignore[arg-type]

    def rest(self, run: XComArg) -> XComArg:
        """Replaces `next_run` in a user's DAG, where a new run would also repeat the user's other tasks."""

        @task(multiple_outputs=False, **self._options(timeout=None))
        def rest(run: int, worker: int) -> None:
            """Repeats the stages until the crawl has ended, if max_run_minutes was too short for it."""
            from sitedex.orchestration import runtime

            runtime.finish_crawl(self.settings_for, run)

        return rest.partial(run=run).expand(worker=list(range(self.limits.workers)))

    def report(self, run: XComArg) -> BaseOperator:
        return ReportOperator(
            task_id="report",
            doc_md="Applies removals under the brake, and fails if the crawl failed.",
            settings_for=self.settings_for,
            run=run,
            **self._options(),
        )

    def publish(self, report: BaseOperator) -> XComArg:
        # A crawl that fails may still have changed the index, and the next one would find nothing new.
        @task(outlets=[self.outlet], trigger_rule=TriggerRule.ALL_DONE, multiple_outputs=False, **self._options())
        def publish() -> None:
            """Updates the site's Asset, if the crawl has ended and the index has changed since the last event."""
            assets.announce(self.outlet, get_current_context()["ti"].xcom_pull(report.task_id, key=RESULT))

        published = publish()
        report >> published
        return published

    def next_run(self, run: XComArg) -> BaseOperator:
        return NextRunOperator(
            task_id="next_run",
            doc_md="Starts another run if max_run_minutes ended this one before the crawl was done.",
            settings_for=self.settings_for,
            run=run,
            **self._options(),
        )

    def _mapped(self, stage: str, doc: str, run: XComArg, time_factor: int | None) -> XComArg:
        fetch_time = timedelta(minutes=self.limits.max_run_minutes)
        timeout = fetch_time * time_factor + BOOKKEEPING_TIMEOUT if time_factor else None

        @task(task_id=stage, doc_md=doc, multiple_outputs=False, **self._options(timeout))
        def work(run: int, worker: int) -> dict[str, int]:
            from sitedex.orchestration import runtime

            return runtime.work(self.settings_for, stage, run)

        return work.partial(run=run).expand(worker=list(range(self.limits.workers)))

    def _options(self, timeout: timedelta | None = BOOKKEEPING_TIMEOUT) -> dict[str, Any]:
        return task_options(self.limits, timeout, self.on_failure)
