"""KML from a real index, against the rules of the KML 2.2 schema and reference."""

import random
import re
from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser
from typer.testing import CliRunner

from sitedex.cli.main import app
from tests.support.pages import Pages
from tests.support.search_index import ORIGIN, Index, document

KML = "{http://www.opengis.net/kml/2.2}"
# The schema fixes the order of an element's children. Other elements hold text alone.
CHILDREN = {
    "kml": "Document ",
    "Document": "(name )?(description )?(Placemark )*",
    "Placemark": "(name )?(description )?Point ",
    "Point": "coordinates ",
}
LONGITUDE_AND_LATITUDE = re.compile(r"(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)")  # A space would start another point.
EXTREMES = [(180, 90), (-180, -90), (0, 0), (1e-7, -1e-7)]
TITLES = ["Mill & <Pond>", "]]> <![CDATA[", "Bell\x07 \uffff", "水車 🌊", ""]


def positions_in(kml):
    """Checks the rules, and returns the position of each placemark by the URL that it links to."""
    root = ElementTree.fromstring(kml)
    assert root.tag == f"{KML}kml"
    for element in root.iter():
        assert (element.tag.startswith(KML), element.attrib) == (True, {})
        children = "".join(f"{child.tag.removeprefix(KML)} " for child in element)
        assert re.fullmatch(CHILDREN.get(element.tag.removeprefix(KML), ""), children)
        assert not (children and "".join([element.text or "", *(child.tail or "" for child in element)]).strip())
    positions = {}
    for placemark in root.iter(f"{KML}Placemark"):
        point = LONGITUDE_AND_LATITUDE.fullmatch(placemark.findtext(f"{KML}Point/{KML}coordinates"))
        longitude, latitude = map(float, point.groups())
        assert (abs(longitude) <= 180, abs(latitude) <= 90) == (True, True)
        assert placemark.findtext(f"{KML}name")
        (link,) = LexborHTMLParser(placemark.findtext(f"{KML}description")).css("a, script")
        assert link.attributes["href"] not in positions
        positions[link.attributes["href"]] = longitude, latitude
    return positions


def test_more_than_a_thousand_positions_make_valid_kml(engine, database_url):
    draw = random.Random(1).uniform
    points = EXTREMES + [(round(draw(-180, 180), 5), round(draw(-90, 90), 5)) for _ in range(1050)]
    places = {f"mill?n={number}&a": point for number, point in enumerate(points)}
    documents = {
        path: document("A wheel <script>.", title=TITLES[number % len(TITLES)], longitude=point[0], latitude=point[1])
        for number, (path, point) in enumerate(places.items())
    }
    Index(engine).add(documents | {"nowhere": "A wheel without a position."})
    expected = {ORIGIN + path: point for path, point in places.items()}

    arguments = ["search", "wheel", "--format", "kml", "--max-results", "2000"]
    printed = CliRunner().invoke(app, arguments, env={"SITEDEX_DATABASE_URL": database_url})
    assert positions_in(printed.stdout_bytes) == expected

    download = Pages(engine)("/search.kml", near_lat=0, near_lon=0).response
    assert download.headers["Content-Type"] == "application/vnd.google-earth.kml+xml"
    nearest = positions_in(download.content)
    assert (len(nearest), nearest.items() <= expected.items()) == (1000, True)
