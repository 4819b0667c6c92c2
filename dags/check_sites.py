"""Shows the mistakes of single sites as an Airflow import error. It holds no DAG, so that error stops none."""

from sitedex.orchestration.dags import check_sites_file

check_sites_file(__file__)
