"""The local Airflow: its services, and the DAG runs of the command line."""
