import pytest

from sitedex.document import Section
from tests.support.search_index import document
from tests.support.serving import serving, shared_index

GUIDE = [
    Section("How to make preserves."),
    Section("Boil the marmalade for an hour.", "boiling point", ["Boiling"]),
    Section("Test it on a cold saucer.", "testing", ["Boiling", "Testing"]),
    Section("Keep the jars in the dark.", "storing", ["Storing"]),
]


@pytest.fixture(scope="session")
def database(cluster, migrated_template):
    """The sites `docs` and `blog` are served, and `intranet` is not."""
    with shared_index(cluster, migrated_template) as (index, url):
        index.add({"guide": document(title="Guide", sections=GUIDE, fields={"version": "v2"})})
        index.add({"long": "Porridge and oats. " * 2000, "app#/route": "A route of an app."})
        index.add({"news": document("Marmalade is back.", file_type="pdf")}, site="blog")
        secret = document("The samovar and the marmalade are confidential.", fields={"salary": "high"})
        index.add({"secret": secret}, site="intranet")
        yield index, url


@pytest.fixture(scope="session")
def server(database):
    options = "--site", "docs", "--site", "Blog", "--allow-origin", "https://Docs.example/a", "--no-log"
    with serving(database[1], *options) as server:
        yield server
