"""The Airflow plugin, found through an entry point. Every Airflow process loads it, so it imports little."""

from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from airflow.plugins_manager import AirflowPlugin

from sitedex.orchestration.base_url import AIRFLOW_ROOT
from sitedex.orchestration.form_values import register_formats
from sitedex.web import PREFIX

if TYPE_CHECKING:
    from starlette.types import Receive, Scope, Send

_ROOT = AIRFLOW_ROOT + PREFIX
_ICON = "data:image/svg+xml," + quote(Path(__file__).with_name("icon.svg").read_text())

register_formats()


class _AppOnDemand:
    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        from sitedex.web.in_airflow import app

        await app(scope, receive, send)


class SitedexPlugin(AirflowPlugin):
    name = "sitedex"
    fastapi_apps = [{"name": "sitedex", "app": _AppOnDemand(), "url_prefix": PREFIX}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {
            "name": "sitedex",
            "destination": "nav",
            "url_route": "sitedex",
            "href": f"{_ROOT}/",
            "icon": _ICON,
            "nav_top_level": True,
        },
        {
            "name": "Crawl",
            "destination": "dag_run",
            "url_route": "crawl",
            "href": f"{_ROOT}/run?dag_id={{DAG_ID}}&run_id={{RUN_ID}}",
            "icon": _ICON,
        },
    ]
