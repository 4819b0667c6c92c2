import subprocess
import sys
import zipfile
from io import BytesIO
from itertools import count

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link, Section
from sitedex.extract.finishing import LIMITS, finish
from sitedex.extract.language import language_of
from sitedex.extract.reader import read_document
from sitedex.file_types.media_type import media_type_of
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool

URL = "https://example.org/notes/Tide%20tables"
PAGE = b"<!DOCTYPE html><title>Tides</title><p>The ferry leaves at high water."
GERMAN = "Die Fähre legt jeden Morgen ab, wenn über dem Fluss kein Nebel liegt."


def read(body, declared_type=None, link_text=None):
    return read_document(Download(URL, body, declared_type, link_text), ExtractSettings())


def zipped(content):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("page.html", content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("body", "declared_type", "name", "expected"),
    [
        (PAGE, "application/pdf", "a.pdf", "text/html"),
        (PAGE + b"\0", None, "a", "text/html"),
        (PAGE.decode().encode("utf-16"), None, "a", "text/html"),
        (b'<?xml version="1.0"?>\n<!-- a -->\n<html xmlns="http://www.w3.org/1999/xhtml"/>', None, "a", "text/html"),
        (
            b'<?xml version="1.0"?><!--' + b"licence " * 1000 + b"--><html><p>Hi</p></html>",
            "text/html",
            "a",
            "text/html",
        ),
        (b"<p>A fragment</p>", None, "a", "text/html"),
        (b"<p>A \0 fragment</p>", "text/html", "a", "text/html"),
        (b"Warning: no session\n<p>Hello", "TEXT/HTML; charset=utf-8", "a", "text/html"),
        (b'Write <a href="/">a link</a> like this.\n', "text/plain", "a", "text/plain"),
        (b'<p align="center">Logo</p>\n\n# Tides\n', "text/markdown", "a.md", "text/markdown"),
        (b"#include <stdio.h>\nis how the lesson starts.\n", None, "a", "text/plain"),
        (b"From: the harbour office\nSubject: tides\n\nHello\n", None, "a.txt", "text/plain"),
        (b"x", "text/plain", "a", "text/plain"),
        (b"THE OFFICE" + b"." * 9000, "text/plain", "a.txt", "text/plain"),
        ("Tides".encode("utf-16-le"), "text/plain; charset=utf-16le", "a", "text/plain"),
        (b"body { color: red }\n", None, "a.css", "text/css"),
        (b'{"tide": "high"}', "text/html", "a", "application/json"),
        (b'<?xml version="1.0"?><rss><title>Tides</title></rss>', "text/html", "a", "text/xml"),
        (b"%PDF-1.4\n%\xe2\xe3\n", "text/html", "a.html", "application/pdf"),
        (zipped(PAGE), "text/html", "a.html", "application/zip"),
        (bytes(range(1, 256)) * 4, "text/plain", "a.txt", "application/octet-stream"),
        (b"\x7fELF" + bytes(500), "text/html", "a", "application/octet-stream"),
        (b"\x7fELF" + bytes(500), "application/octet-stream", "a", "application/octet-stream"),
        (b"save" + bytes(40) + b"slot one" + bytes(40), "text/plain", "a.txt", "application/octet-stream"),
        (b"High water\0 at noon, low water at six.\x1a", "text/plain", "a", "text/plain"),
        (b"# Tides\n", "application/octet-stream", "README.MD", "text/markdown"),
        (b"tide;time\nhigh;noon\n", "application/vnd.ms-excel", "a.csv", "text/csv"),
        (b"Only words.\n", "application/rtf", "a.rtf", "text/plain"),
    ],
    ids=count(),
)
def test_the_bytes_decide_the_type(body, declared_type, name, expected):
    assert media_type_of(Download(f"https://example.org/{name}", body, declared_type)) == expected


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"", Reason.EMPTY),
        (b" \r\n \r\n", Reason.NO_TEXT),
        (b"<html><body><script>start()</script><img src=a.png></body></html>", Reason.NO_TEXT),
        (zipped(b"\x7fELF" + bytes(500)), Reason.UNSUPPORTED_TYPE),
    ],
    ids=["empty", "blank", "script", "zip"],
)
def test_nothing_to_index(body, reason):
    with pytest.raises(Rejected) as raised:
        read(body)
    assert raised.value.reason == reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_plain_text_however_it_was_saved(encoding, line_end):
    document = read(f"{GERMAN}{line_end}Gute Reise!{line_end}".encode(encoding))
    assert (document.content, document.language, document.file_type) == (f"{GERMAN}\nGute Reise!", "de", "txt")


def test_a_missing_title_is_borrowed_from_the_link_or_the_name():
    assert read(PAGE, link_text="Timetable").title == "Tides"
    assert read(b"High water at noon.", link_text=" Time\ntable ").title == "Time table"
    assert read(b"High water at noon.", link_text=" ").title == "Tide tables"


@pytest.mark.parametrize(
    ("text", "declared", "expected"),
    [
        (GERMAN, "en-US", "de"),
        (GERMAN * 30, None, "de"),
        ("Contact", "FR_ca", "fr"),
        ("Kontakt", "nb", "no"),
        ("Contact", "fil", None),
        ("12 34", None, None),
    ],
)
def test_language(text, declared, expected):
    assert language_of(text, declared) == expected


def test_limits_are_applied_and_noted():
    long = Document(
        content_type="text/plain",
        file_type="txt",
        title="t" * (LIMITS["title"] + 1),
        author="a" * LIMITS["author"],
        keywords=[f"keyword{n}" for n in range(1000)],
        sections=[Section("c" * LIMITS["content"]), Section("c")],
        truncation="pages cut",
    )
    document = finish(long, Download(URL, b""))
    assert (len(document.title), len(document.content)) == (LIMITS["title"], LIMITS["content"])
    assert document.keywords[:100] == long.keywords[:100]
    assert len(" ".join(document.keywords)) <= LIMITS["keywords"]
    assert [note.split()[0] for note in document.truncation.split("; ")] == ["pages", "title", "keywords", "content"]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.text(st.sampled_from("a \n\0\ud800é")))
def test_every_field_is_storable(text):
    texts = dict.fromkeys(["title", "description", "author"], f"x{text}") | {"sections": [Section(text, text, [text])]}
    lists = {name: [text] for name in ["keywords", "headings", "margins"]}
    raw = Document(content_type="a/b", file_type="b", metadata={"k": text}, links=[Link(URL, text)], **texts, **lists)
    assert b"\\u0000" not in msgspec.json.encode(finish(raw, Download(URL, b"")))


def test_only_web_links_are_kept_and_each_once():
    hrefs = ["b.pdf#page=2", "/notes/b.pdf?utm_source=x", "#top", "", "file:///etc/passwd", "mailto:a@example.org"]
    links = [Link(href, "text" * n) for n, href in enumerate(hrefs)]
    raw = Document(content_type="a/b", file_type="b", sections=[Section("x")], links=links)
    assert finish(raw, Download(URL, b"")).links == [Link("https://example.org/notes/b.pdf", "text")]
    assert finish(raw, Download("file:///notes/a.pdf", b"")).links == []


def test_a_child_with_the_least_memory_allowed_reads_a_page():
    with ParserPool(1, 60, 250_000_000) as pool:
        assert pool.call(read_document, Download(URL, PAGE), ExtractSettings()) == read(PAGE)


def test_the_parent_imports_no_parser():
    program = "import sys, sitedex.extract.reader; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "sitedex.extract.reader" in modules
    assert not {"trafilatura", "numpy", "lxml", "magic", "PIL", "pypdfium2", "office_oxide", "anydoc"} & set(modules)
