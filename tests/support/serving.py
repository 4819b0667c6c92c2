"""`sitedex serve`, on a free port."""

import json
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from sitedex.store.database import connect
from tests.conftest import new_database
from tests.support.command import Command, ended
from tests.support.search_index import Index


@dataclass
class Answer:
    status: int
    headers: object
    body: object


@dataclass
class Server:
    process: object
    address: str

    def get(self, path, headers=None, method="GET", **parameters):
        texts = {name: value if isinstance(value, str) else json.dumps(value) for name, value in parameters.items()}
        with closing(HTTPConnection(urlsplit(self.address).netloc)) as connection:
            connection.request(method, f"{path}?{urlencode(texts)}", headers=headers or {})
            response = connection.getresponse()
            body = response.read().decode()
        is_json = response.getheader("Content-Type") == "application/json"
        return Answer(response.status, response.headers, json.loads(body) if is_json else body)

    def stop(self):
        self.process.terminate()
        return ended(self.process)


@contextmanager
def serving(database_url, *options, **environment):
    command = Command(Path(), SITEDEX_DATABASE_URL=database_url, **environment)
    with command.started("serve", "--port", "0", *options) as process:
        line = process.stderr.readline()
        assert line.startswith("The search page is at "), line + ended(process).stderr
        yield Server(process, line.split()[-1])


@contextmanager
def shared_index(cluster, migrated_template):
    """An index and its URL, for a fixture that outlives one test."""
    with new_database(cluster, migrated_template) as name:
        engine = connect(cluster.url(name))
        yield Index(engine), cluster.url(name)
        engine.dispose()
