"""The pages inside Airflow's UI."""

PREFIX = "/sitedex"
