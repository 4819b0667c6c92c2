"""The Airflow DAG that indexes single URLs."""

from sitedex.orchestration import forms, names
from sitedex.orchestration.dags import pipeline_dag, sites_file_near
from sitedex.orchestration.tasks import CrawlTasks

with pipeline_dag(names.ADD_URLS, "Indexes just these URLs, with tags.", forms.add_form()):
    CrawlTasks.of_any_site(sites_file_near(__file__), forms.add_urls_request).all_stages()
