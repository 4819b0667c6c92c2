"""The maintenance DAG's work, with everything old enough to go, as a command that can be measured."""

from datetime import timedelta

from sitedex.admin.maintenance import Retention, trim
from sitedex.inputs import environment
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.upgrade import open_database

if __name__ == "__main__":
    no_time = timedelta()
    trim(open_database(PrivateCluster(environment.home()).url()), Retention(no_time, no_time, no_time, no_time))
