"""The Airflow DAG that trims old lineage and stale staging, and starts the daily recheck of added URLs."""

from sitedex.orchestration.dags import sites_file_near
from sitedex.orchestration.maintenance import maintenance_dag, maintenance_tasks

with maintenance_dag(lineage_days=90, staging_days=7, request_days=30, change_days=30):
    maintenance_tasks(sites_file_near(__file__).defaults)
