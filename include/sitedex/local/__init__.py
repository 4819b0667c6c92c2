"""The private PostgreSQL and the local Airflow."""
