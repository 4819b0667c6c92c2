"""One Airflow DAG for each site in the sites file:

    discover → fetch[n] → extract[n] → clean[n] → load[n] → report

Each task calls the package of its name in include/sitedex.
"""

from sitedex.orchestration.dags import site_dag, wanted_sites
from sitedex.orchestration.tasks import CrawlTasks

for site in wanted_sites(__file__):
    with site_dag(site):
        CrawlTasks.of_site(site).all_stages()
