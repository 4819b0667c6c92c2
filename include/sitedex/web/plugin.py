"""What Airflow finds through the package's entry point. Every Airflow process loads it, so it imports little."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

if TYPE_CHECKING:
    from starlette.types import Receive, Scope, Send

AIRFLOW_ROOT = urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/")
PREFIX = "/sitedex"
ROOT = AIRFLOW_ROOT + PREFIX


class _AppOnDemand:
    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        from sitedex.web.app import app

        await app(scope, receive, send)


class SitedexPlugin(AirflowPlugin):
    name = "sitedex"
    fastapi_apps = [{"name": "sitedex", "app": _AppOnDemand(), "url_prefix": PREFIX}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {
            "name": "sitedex",
            "destination": "nav",
            "url_route": "sitedex",
            "href": f"{ROOT}/",
            "icon": f"{ROOT}/static/icon.svg",
            "nav_top_level": True,
        },
        {
            "name": "Crawl",
            "destination": "dag_run",
            "url_route": "crawl",
            "href": f"{ROOT}/run?dag_id={{DAG_ID}}&run_id={{RUN_ID}}",
            "icon": f"{ROOT}/static/icon.svg",
        },
    ]
