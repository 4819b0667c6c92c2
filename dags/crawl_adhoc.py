"""The Airflow DAG that crawls a site which is not in the sites file."""

from sitedex.orchestration import forms, names
from sitedex.orchestration.dags import pipeline_dag, sites_file_near
from sitedex.orchestration.tasks import CrawlTasks

with pipeline_dag(names.CRAWL_ADHOC, "Crawls any site, from its URLs, into PostgreSQL.", forms.adhoc_form()):
    CrawlTasks.of_any_site(sites_file_near(__file__), forms.adhoc_request).all_stages()
