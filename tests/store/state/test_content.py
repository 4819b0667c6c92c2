import zlib

from sitedex.document import Document, Section
from sitedex.store.state.content import pack, unpack

STORED = b'{"content_type":"text/plain","file_type":"txt","sections":[{"text":"Medlar jelly"}]}'
DOCUMENT = Document(content_type="text/plain", file_type="txt", sections=[Section("Medlar jelly")])


def test_the_stored_format_is_json_in_zlib():
    assert unpack(zlib.compress(STORED, level=1), Document) == DOCUMENT
    assert zlib.decompress(pack(DOCUMENT)) == STORED


def test_a_document_stored_without_sections_opens_as_one():
    stored = b'{"content_type":"text/plain","file_type":"txt","content":"Medlar jelly"}'
    assert unpack(zlib.compress(stored), Document) == DOCUMENT
