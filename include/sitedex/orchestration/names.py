"""Names in Airflow. This module does not import Airflow, so the command line can use it."""

from sitedex.job import Job, JobKind

REQUEST_ID = "request_id"  # The key in a run's conf that points to a stored request.
CAUSE = "cause"  # The XCom key under which a task reports a wrong form or setting.
CANNOT_CRAWL = "Cannot crawl: "  # The description of a DAG begins so if its site has a mistake, which follows.
ONLY_DAG = "SITEDEX_ONLY_DAG"  # The command line sets this variable to the DAG that it will run.

CRAWL_ADHOC = "sitedex_crawl_adhoc"
ADD_URLS = "sitedex_add_urls"
EXPLORE_TOPIC = "sitedex_explore_topic"
REINDEX = "sitedex_reindex"
MAINTENANCE = "sitedex_maintenance"
SITE_PREFIX = "sitedex_site_"


def site_dag_id(site: str) -> str:
    return SITE_PREFIX + site


def dag_id_for(job: Job) -> str:
    if job.kind is not JobKind.CRAWL:
        return {JobKind.ADD: ADD_URLS, JobKind.TOPIC: EXPLORE_TOPIC, JobKind.REINDEX: REINDEX}[job.kind]
    return CRAWL_ADHOC if job.start_urls else site_dag_id(job.site)
