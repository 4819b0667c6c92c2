"""The only package that builds Airflow tasks."""
