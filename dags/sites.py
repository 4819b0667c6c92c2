"""One Airflow DAG for each site in the sites file:

    discover → fetch[n] → extract[n] → clean[n] → load[n] → report

Each task calls the package of its name in include/sitedex.
"""

from sitedex.orchestration.dags import site_dag, sites_file_near
from sitedex.orchestration.tasks import CrawlTasks

for site in sites_file_near(__file__).sites.values():
    with site_dag(site):
        CrawlTasks.of_site(site).all_stages()
