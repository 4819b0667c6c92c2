"""The plugin's pages without Airflow around them."""

import socket
import threading
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI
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
        self.dags = []

        def viewer():
            dags = dags_of_sites(engine, self.known_dags)
            readable = {*dags.values(), *self.dag_runs, *(dag.dag_id for dag in self.dags)} - self.forbidden
            return Viewer.of(engine, dags, readable, lambda dag_id, _: self.dag_runs.get(dag_id), self.dags)

        self._client = TestClient(build_app(viewer, ""))

    @contextmanager
    def served(self):
        """For a browser. Gives their address."""
        root = FastAPI()
        root.mount(PREFIX, self._client.app)
        server = uvicorn.Server(uvicorn.Config(root, log_config=None, access_log=False))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}{PREFIX}"
            finally:
                server.should_exit = True
                thread.join()

    def __call__(self, address, **arguments):
        return Page(self._client.get(address.removeprefix(PREFIX), params=arguments or None))
