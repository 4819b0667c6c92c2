import random
import struct
import zipfile
from email.message import EmailMessage
from io import BytesIO

import pytest
from PIL import Image

from sitedex.config import Site
from sitedex.document import Download
from sitedex.extract import bundles
from sitedex.extract.finishing import LIMITS
from sitedex.extract.member_rules import MemberRules
from sitedex.extract.reader import read_document
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from tests.support.files import last_lines, pdf_file, pdf_text, read, rejection, zipped

NOTE = {"note.txt": "High water."}
ONLY_THE_NOTE = [(["note.txt"], "High water.")]
PROGRAM = b"\x7fELF" + bytes(500)
ENTRY = b"PK\x01\x02"
FLAGS, METHOD, SIZE = (8, "<H"), (10, "<H"), (24, "<I")
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def arguments(body, **settings):
    site = Site(name="harbour", **settings)
    return Download("https://example.org/all.zip", body), site.extract, site.ocr, MemberRules.of(site)


def with_first_entry(body, field, value):
    changed = bytearray(body)
    struct.pack_into(field[1], changed, body.index(ENTRY) + field[0], value)
    return bytes(changed)


def with_entries_repeated(body, count):
    start, end = body.index(ENTRY), body.rindex(b"PK\x05\x06")
    return (
        body[:start] + body[start:end] * count + struct.pack("<4s8xII2x", b"PK\x05\x06", (end - start) * count, start)
    )


def nested(levels):
    return zipped({"inner.zip": nested(levels - 1)} if levels > 1 else NOTE)


@pytest.mark.parametrize("method", METHODS)
def test_each_members_name_leads_its_sections(method):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Fog", "Ann"
    mail.set_content("No ferry.")
    mail.add_attachment(zipped(NOTE), "application", "zip", filename="notes.zip")
    members = {
        "Book/": "",
        "./plans\\a.pdf": pdf_file([pdf_text("At noon.")]),
        "fares.md": "# Fares\n\nSee [this](b.md) and [that](https://example.org/c).",
        "fog.eml": bytes(mail),
    }
    document = read(zipped(members, method), "all.zip")
    assert last_lines(document) == [
        (["plans/a.pdf"], "At noon."),
        (["fares.md"], "fares.md"),
        (["fares.md", "Fares"], "See this and that."),
        (["fog.eml"], "No ferry."),
        (["fog.eml", "notes.zip"], "notes.zip"),
        (["fog.eml", "notes.zip", "note.txt"], "High water."),
    ]
    assert document.sections[2].markdown.endswith("See this and [that](https://example.org/c).")
    assert document.sections[3].text == "fog.eml\nFog\nAnn\nNo ferry."
    assert (document.file_type, document.title, document.links, document.truncation) == ("zip", "all.zip", [], None)
    assert {section.anchor for section in document.sections} == {None}


def test_the_name_leads_however_deep_the_headings_go():
    text = "".join(f"{'#' * level} Level {level}\n\n" for level in range(1, 7))
    headings = read(zipped({"a.zip": zipped({"b.zip": zipped({"c.md": text})})})).sections[-1].headings
    assert (headings[0], headings[-1]) == ("a.zip", "Level 6")


def test_hidden_members_stay_out():
    hidden = [".env", "app/.git/config", "app\\.ssh\\id", "__MACOSX/note.txt", "~$plan.docx", "a/Desktop.ini"]
    document = read(zipped(dict.fromkeys(hidden, "secret") | NOTE))
    assert (last_lines(document), document.truncation) == (ONLY_THE_NOTE, None)


def test_a_photo_is_found_by_its_name():
    picture = BytesIO()
    Image.new("L", (1, 1)).save(picture, "PNG")
    assert read(zipped({"quay.png": picture.getvalue()})).content == "quay.png"


@pytest.mark.parametrize(
    ("content", "change", "reason", "alone"),
    [
        (b"text", (FLAGS, 1), "encrypted", "encrypted"),
        (b"text", (SIZE, 2), "damaged", "damaged"),
        (b"text", (METHOD, 9), "unsupported_type", "unsupported_type"),
        (b"text", (SIZE, 60_000_000), "too_large", "too_large"),
        (b"%PDF-1.4\n", None, "damaged", "damaged"),
        (b"PK\x03\x04 torn", None, "damaged", "damaged"),
        (PROGRAM, None, "unsupported_type", "unsupported_type"),
        (b"", None, "empty", "no_text"),
        (b'<html><meta name="robots" content="noindex"><p>Draft', None, "noindex", "no_text"),
    ],
    ids=range(9),
)
def test_a_bad_member_costs_only_itself(content, change, reason, alone):
    def archive(others):
        body = zipped({"bad": content} | others)
        return with_first_entry(body, *change) if change else body

    document = read(archive(NOTE))
    assert last_lines(document) == ONLY_THE_NOTE
    assert document.truncation.startswith(f"not read: bad ({reason}")
    assert rejection(archive({})).reason == alone


def test_lineage_names_the_gravest_first_and_counts_the_rest():
    document = read(zipped({f"{n}.so": PROGRAM for n in range(12)} | {"a.pdf": "%PDF-1.4\n"} | NOTE))
    assert document.truncation.startswith("not read: a.pdf (damaged), 0.so (unsupported_type, ")
    assert document.truncation.endswith(" and 3 more")


@pytest.mark.parametrize("marker", ["META-INF/MANIFEST.MF", "a-1.dist-info/WHEEL", "[Content_Types].xml", "mimetype"])
def test_a_package_is_no_archive(marker):
    assert rejection(zipped({marker: "a"} | NOTE)).reason == Reason.UNSUPPORTED_TYPE


def test_the_sites_settings():
    page = '<html><meta name="robots" content="noindex"><p>High water.</p><p class="private">Wages</p>'
    body = zipped({"tides.html": page, "old drafts/a.txt": "Draft", "inner.zip": zipped({"b.csv": "1,2"})})
    settings = {
        "exclude": ["/old%20drafts/", r"\.zip/inner\.zip/b\.csv$"],
        "respect_noindex": False,
        "extract": {"content_selector": "main", "remove_selectors": ".private"},
    }
    document = read_document(*arguments(body, **settings))
    assert last_lines(document) == [(["tides.html"], "High water.")]
    assert document.truncation == "not read: old drafts/a.txt (excluded), inner.zip/b.csv (excluded)"


def test_the_limit_on_depth():
    assert read(nested(bundles.MAX_DEPTH)).content.endswith("High water.")
    assert rejection(nested(bundles.MAX_DEPTH + 1)).reason == Reason.TOO_LARGE


def test_inner_bundles_share_the_limits(monkeypatch):
    monkeypatch.setattr(bundles, "MAX_MEMBERS", 3)
    document = read(zipped({"a": zipped(NOTE), "b": zipped(NOTE)}))
    assert last_lines(document)[-1] == (["a", "note.txt"], "High water.")
    assert document.truncation == "not read: b (too_large, more than 3 members)"


@pytest.mark.parametrize(("width", "levels", "size"), [(16, 6, 1), (12, 4, 1), (16, 2, 5_000_000)])
def test_nothing_of_a_nested_bomb_is_read(monkeypatch, width, levels, size):
    bomb = zipped(dict.fromkeys(map(str, range(width)), b"a" * size))
    for _ in range(levels - 1):
        bomb = zipped({f"{n}.zip": bomb for n in range(width)})
    document = read(zipped({"bomb.zip": bomb, "good.zip": zipped(NOTE)}))
    assert last_lines(document) == [(["good.zip"], "good.zip"), (["good.zip", "note.txt"], "High water.")]
    monkeypatch.delattr(bundles, "call_in_own_child")
    assert rejection(bomb).reason == Reason.TOO_LARGE


def test_a_message_past_the_limits_keeps_its_own_text(monkeypatch):
    monkeypatch.setattr(bundles, "MAX_MEMBERS", 1)
    mail = EmailMessage()
    mail["Subject"] = "Fog"
    mail.set_content("No ferry.")
    for name in "ab":
        mail.add_attachment("Noon", filename=name)
    document = read(bytes(mail))
    assert (document.content, document.is_cut) == ("No ferry.", True)


def test_reading_stops_at_the_limit_on_text(monkeypatch):
    monkeypatch.setitem(LIMITS, "content", 100)
    document = read(zipped(dict.fromkeys("abc", "tide " * 12)))
    assert document.is_cut
    assert document.truncation.startswith("not read: c (too_large")


def test_a_mailbox_is_parsed_only_up_to_the_limit_on_text(monkeypatch):
    monkeypatch.setitem(LIMITS, "content", 100)
    mail = b"From \nSubject: Fog\nMessage-ID: 1\n\n" + b"tide " * 12 + b"\n"
    document = read(mail * 2 + b"From \nSubject: Wages\nContent-Type: multipart/encrypted\n\n")
    assert (document.is_cut, document.truncation) == (True, "content cut at 100 characters")


def test_bombs_are_refused_within_little_memory():
    zeros = {"zeros": bytes(20_000_000)}
    bombs = [
        (with_entries_repeated(zipped(zeros), 1000), Reason.DAMAGED),
        (with_entries_repeated(zipped({"a": ""}, zipfile.ZIP_STORED), 200_000), Reason.TOO_LARGE),
        (zipped(dict.fromkeys(map(str, range(bundles.MAX_MEMBERS + 1)), "a")), Reason.TOO_LARGE),
        (with_entries_repeated(with_first_entry(zipped({"a": ""}), SIZE, 40_000_000), 20), Reason.TOO_LARGE),
        *((with_first_entry(zipped(zeros, method), SIZE, 10), Reason.DAMAGED) for method in METHODS[1:]),
    ]
    with ParserPool(1, 60, 250_000_000) as pool:
        for body, reason in bombs:
            with pytest.raises(Rejected) as raised:
                pool.call(read_document, *arguments(body))
            assert raised.value.reason == reason


def test_a_member_that_kills_its_parser_costs_only_itself():
    body = zipped({"huge.html": "<html>" + "<p>a" * 4_000_000} | NOTE)
    with ParserPool(1, 60, 250_000_000) as pool:
        document = pool.call(read_document, *arguments(body))
    assert last_lines(document) == ONLY_THE_NOTE
    assert document.truncation.startswith("not read: huge.html (")


def test_damage_to_one_members_data_never_costs_another():
    rng = random.Random(1)
    for method in METHODS:
        body = zipped({"a.txt": "Low water at six. " * 5} | NOTE, method)
        for _ in range(20):
            damaged = bytearray(body)
            damaged[rng.randrange(4, body.index(b"PK\x03\x04", 4))] = rng.randrange(256)
            assert last_lines(read(bytes(damaged)))[-1:] == ONLY_THE_NOTE
