"""The path under which Airflow's UI is served: empty, or a prefix such as /airflow."""

from urllib.parse import urlsplit

from airflow.configuration import conf

AIRFLOW_ROOT = urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/")
