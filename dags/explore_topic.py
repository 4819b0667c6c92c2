"""The Airflow DAG that finds pages on a topic."""

from sitedex.orchestration import forms, names
from sitedex.orchestration.dags import pipeline_dag, sites_file_near
from sitedex.orchestration.tasks import CrawlTasks

with pipeline_dag(names.EXPLORE_TOPIC, "Finds and indexes the pages richest in a topic.", forms.topic_form()):
    CrawlTasks.of_any_site(sites_file_near(__file__), forms.explore_topic_request).all_stages()
