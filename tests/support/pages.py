"""The plugin's pages without Airflow around them."""

import socket

from fastapi.testclient import TestClient
from selectolax.lexbor import LexborHTMLParser

from sitedex.web import PREFIX
from sitedex.web.app import build_app
from sitedex.web.viewer import Viewer, current_viewer, dags_of_sites

ROUTES = [route.path for route in build_app(current_viewer, "").routes]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self._tree = LexborHTMLParser(response.text)

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self._tree.css(selector)]

    def links(self, selector="a[href]"):
        return [node.attributes["href"] for node in self._tree.css(selector)]

    @property
    def text(self):
        return self.texts("main")[0]


class Pages:
    """For a user who may read every DAG but those in `forbidden`."""

    def __init__(self, engine):
        self.known_dags, self.forbidden = set(), set()
        self.dag_runs = {}  # What Airflow would tell, by DAG id.

        def viewer():
            dags = dags_of_sites(engine, self.known_dags)
            readable = {*dags.values(), *self.dag_runs} - self.forbidden
            return Viewer.of(engine, dags, readable, lambda dag_id, _: self.dag_runs.get(dag_id))

        self._client = TestClient(build_app(viewer, ""))

    def __call__(self, address, **arguments):
        return Page(self._client.get(address.removeprefix(PREFIX), params=arguments or None))
