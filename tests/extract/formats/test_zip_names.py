import random
import struct
import zlib
from zipfile import ZipInfo

import pytest

from sitedex.extract.formats.zip_names import names_of


def entry(raw, extra=b""):
    info = ZipInfo(raw.decode("cp437"))
    info.extra = extra
    return info


@pytest.mark.parametrize(
    ("codec", "name"),
    [
        ("utf-8", "Fährplan 時刻表.txt"),
        ("cp437", "Größe der Fähre.txt"),
        ("cp850", "Relatório de ações, ÍNDICE.txt"),
        ("cp850", "été/résumé créé.txt"),
        ("cp866", "Договор аренды №5.txt"),
        ("cp932", "資料/テスト表.txt"),
        ("cp949", "보고서 2024.txt"),
        ("gbk", "资料/租赁合同（一）.txt"),
        ("cp950", "會議記錄.txt"),
    ],
)
def test_a_name_without_a_stated_encoding(codec, name):
    assert names_of([entry(b"plain.txt"), entry(name.encode(codec))]) == ["plain.txt", name]


def test_a_second_spelling_in_unicode_counts_unless_it_is_stale():
    def spelt(raw):
        field = b"\1" + struct.pack("<I", zlib.crc32(raw)) + "Łódź".encode()
        return struct.pack("<HH", 0x7075, len(field)) + field

    assert names_of([entry(b"L\xa2dz", spelt(b"L\xa2dz")), entry(b"L\xa2dz", spelt(b"other"))]) == ["Łódź", "Lódz"]


def test_any_bytes_give_a_name():
    rng = random.Random(1)
    for _ in range(300):
        entries = [entry(bytes(rng.choices(range(1, 256), k=rng.randint(1, 6))), rng.randbytes(9)) for _ in range(2)]
        assert all(names_of(entries))
