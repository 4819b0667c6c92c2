import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from sitedex.cli.main import app
from sitedex.errors import UsageError
from tests.support.search_index import Index, document


@pytest.fixture
def sitedex(engine, database_url):
    index = Index(engine)
    mill = document(
        "The wheels <b>turn</b> with the tide.",
        title="Mill & <Pond>",
        keywords=["flour"],
        published_at=datetime(2020, 5, 1, tzinfo=UTC),
        latitude=51.5,
        longitude=-0.25,
    )
    index.add({"mill": mill, "school": document("L'école has a wheel too.", title="School")})
    index.add({"private": "A secret wheel."}, site="intranet")
    return lambda *arguments: CliRunner().invoke(app, arguments, env={"SITEDEX_DATABASE_URL": database_url})


def test_json_lines_hold_one_sites_documents(sitedex):
    mill, school = map(json.loads, sitedex("export", "docs").stdout.splitlines())
    assert (mill["keywords"], mill["published_at"], school["title"]) == (["flour"], "2020-05-01T00:00:00Z", "School")


def test_the_sqlite_catalogue_is_searchable_and_a_failed_export_leaves_it_alone(sitedex, tmp_path):
    path = tmp_path / "docs.sqlite"
    assert sitedex("export", "docs", "--output", str(path)).exit_code == 0
    assert isinstance(sitedex("export", "typo", "--output", str(path)).exception, UsageError)

    with closing(sqlite3.connect(path)) as catalogue:
        query = "select title from search where search match ? order by rank"
        found = [catalogue.execute(query, [words]).fetchall() for words in ("turning", "ecole", "flour", "secret")]
    assert found == [[("Mill & <Pond>",)], [("School",)], [("Mill & <Pond>",)], []]
    assert list(tmp_path.iterdir()) == [path]


def test_results_with_a_position_come_as_kml_geojson_and_a_map_link(sitedex):
    (placemark,) = ElementTree.fromstring(sitedex("search", "wheel", "--format", "kml").stdout).iterfind(
        ".//{*}Placemark"
    )
    assert (placemark.findtext("{*}name"), placemark.findtext(".//{*}coordinates")) == (
        "Mill & <Pond>",
        "-0.2500000,51.5000000",
    )
    assert "<b>" not in placemark.findtext("{*}description")

    nearby = sitedex("search", "--near-lat", "51.4", "--near-lon", "-0.2", "--radius-km", "20", "--format", "geojson")
    (feature,) = json.loads(nearby.stdout)["features"]
    assert (feature["geometry"]["coordinates"], round(feature["properties"]["distance_km"])) == ([-0.25, 51.5], 12)

    assert "openstreetmap.org/?mlat=51.500000&mlon=-0.250000" in sitedex("search", "tide").stdout
