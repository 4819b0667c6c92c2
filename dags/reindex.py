"""The Airflow DAG that applies changed settings to stored documents."""

from sitedex.orchestration import forms, names
from sitedex.orchestration.dags import pipeline_dag, sites_file_near
from sitedex.orchestration.tasks import CrawlTasks

with pipeline_dag(names.REINDEX, "Applies a site's changed settings without fetching.", forms.reindex_form()):
    CrawlTasks.of_any_site(sites_file_near(__file__), forms.reindex_request).all_stages()
