import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageFile, PngImagePlugin
from PIL.ExifTags import GPS, IFD, Base
from PIL.TiffImagePlugin import IFDRational

from tests.support.files import PROPERTIES, properties_of, read, xmp_packet


def photo(kind="JPEG", tags=(), **options):
    exif, buffer = Image.Exif(), BytesIO()
    exif.update(tags)
    Image.new("RGB", (8, 6)).save(buffer, kind, exif=exif.tobytes(), **options)
    return buffer.getvalue()


def gps(latitude, longitude, hemispheres="NW"):
    values = {GPS.GPSLatitude: latitude, GPS.GPSLongitude: longitude}
    return {IFD.GPSInfo: values | {GPS.GPSLatitudeRef: hemispheres[0], GPS.GPSLongitudeRef: hemispheres[1]}}


def with_iptc(jpeg, records):
    data = b"".join(struct.pack(">BBBH", 0x1C, 2, number, len(value)) + value for number, value in records)
    segment = b"Photoshop 3.0\08BIM\x04\x04\0\0" + struct.pack(">I", len(data)) + data
    return jpeg[:2] + b"\xff\xed" + struct.pack(">H", len(segment) + 2) + segment + jpeg[2:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_exif_is_read_without_decoding_pixels(kind, monkeypatch):
    tags = {
        Base.XPTitle: "Tide tables\0".encode("utf-16-le"),
        Base.XPKeywords: "tides;ferry\0".encode("utf-16-le"),
        Base.Artist: "Harbour office",
        Base.ImageDescription: "Low water",
        Base.Make: "Pinhole",
        Base.Model: "Box 2",
        Base.DateTime: "2024:03:05 09:00:00",
    }
    body = photo(kind, tags | gps((51, 30, 36), (0, 7, 30)))
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    monkeypatch.delattr(Image.Image, "load")
    document = read(body)
    assert (document.file_type, document.description, properties_of(document)) == (
        kind.lower(),
        "Low water",
        PROPERTIES,
    )
    assert document.metadata == {"camera_make": "Pinhole", "camera_model": "Box 2", "dimensions": "8 × 6"}
    assert (document.latitude, document.longitude) == pytest.approx((51.51, -0.125))


@pytest.mark.parametrize(
    ("tags", "position"),
    [
        (gps((33, 30.0, IFDRational(0, 0)), (151, 15, 0), "SE"), (-33.5, 151.25)),
        (gps((0, 0, 0), (0, 0, 0)), (None, None)),
        (gps((91, 0, 0), (1, 0, 0)), (None, None)),
        (gps((IFDRational(0, 0),) * 3, (1, 0, 0)), (None, None)),
    ],
)
def test_positions(tags, position):
    document = read(photo(tags=tags))
    assert (document.latitude, document.longitude) == position


def test_xmp_comes_before_iptc_and_iptc_before_exif():
    title = """<dc:title><rdf:Alt><rdf:li xml:lang="fr">Marées</rdf:li>
        <rdf:li xml:lang="x-default">Tide tables</rdf:li></rdf:Alt></dc:title>"""
    xmp = xmp_packet(title, 'exif:GPSLatitude="51,30.0N" exif:GPSLongitude="0,7,30W"').encode()
    jpeg = photo(tags={Base.Artist: "Owner", Base.ImageDescription: "A gull"} | gps((1, 0, 0), (1, 0, 0)), xmp=xmp)
    records = [(5, b"Old title"), (25, b"tides"), (25, b"ferry"), (55, b"20240305"), (80, b"Harbour office")]
    document = read(with_iptc(jpeg, records))
    assert (properties_of(document), document.description) == (PROPERTIES, "A gull")
    assert (document.latitude, document.longitude) == pytest.approx((51.5, -0.125))


def test_exif_text_in_utf8():
    assert read(photo(tags={Base.ImageDescription: "Marée basse".encode()})).description == "Marée basse"


def test_broken_xmp_leaves_the_other_sources():
    assert read(photo(tags={Base.Artist: "Harbour office"}, xmp=b"<x:xmpmeta")).author == "Harbour office"


def test_png_text():
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Title", "Tide tables")
    assert read(photo("PNG", pnginfo=texts)).title == "Tide tables"


def test_a_photo_that_says_nothing_goes_by_its_link_or_name():
    assert read(photo(), "gull.jpg", link_text="A gull").title == "A gull"
    assert read(photo(), "gull.jpg").title == "gull.jpg"


def test_no_picture_has_too_many_pixels():
    png = photo("PNG")
    header = b"IHDR" + struct.pack(">II", 90_000, 90_000) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    assert read(huge).metadata["dimensions"] == "90000 × 90000"
