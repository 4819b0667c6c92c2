import zlib

from sitedex.document import Document
from sitedex.store.content import pack, unpack

STORED = b'{"content_type":"text/plain","file_type":"txt","content":"Medlar jelly"}'
DOCUMENT = Document(content_type="text/plain", file_type="txt", content="Medlar jelly")


def test_the_stored_format_is_json_in_zlib():
    assert unpack(zlib.compress(STORED, level=1), Document) == DOCUMENT
    assert zlib.decompress(pack(DOCUMENT)) == STORED
