"""The two libraries' readings of a doc file are matched by their texts."""

import struct
from types import SimpleNamespace

import pytest

from sitedex.extract.formats.office import anydoc_items, doc_labels
from sitedex.extract.formats.office.items import Paragraph
from tests.support.files import ole_file


def doc(*style_numbers):
    styles = b"\2\0\0\0\0\0" + b"".join(struct.pack("<HH", 2, number) for number in style_numbers)
    return ole_file({"WordDocument": struct.pack("<10xH150xII", 0x200, 0, len(styles)), "1Table": styles})


@pytest.mark.parametrize(("styles", "has_title"), [((0, 1, 62), True), ((0, 1), False)])
def test_numbers_reach_their_paragraphs(monkeypatch, styles, has_title):
    others = [
        *(Paragraph("Rules"), Paragraph("Article I Fares", level=1), Paragraph("A hidden paragraph")),
        *(Paragraph("106 [1]", depth=1, label="1."), Paragraph("Pay oldnew", depth=2, label="(a)")),
        Paragraph("2 Fares", level=2),
    ]
    monkeypatch.setattr(doc_labels, "items_of", lambda *arguments: others)
    items = [Paragraph("Rules", level=1), *map(Paragraph, ["Fares", "10<sup>6</sup>", "Pay new", "Fares", "Boxed"])]
    doc_labels.add_labels(items, doc(*styles))
    assert [(each.label, each.level, each.depth) for each in items] == [
        *(("", 0, 0), ("Article I", 1, 0), ("1.", 0, 1), ("(a)", 0, 2), ("2", 2, 0), ("", 0, 0))
    ]
    assert items[0].is_title == has_title


def test_a_restarted_list_counts_on(monkeypatch):
    def listing(length):
        text = SimpleNamespace(list=None, table=None, blocks=None, text="Pay", level=0)
        items = [SimpleNamespace(blocks=[text], marker_label=None)] * length
        return SimpleNamespace(list=SimpleNamespace(marker="decimal", start=1, items=items))

    parsed = SimpleNamespace(notes=[], blocks=[listing(1), listing(2), listing(2)])
    monkeypatch.setattr(anydoc_items.anydoc, "to_document", lambda *arguments: parsed)
    assert [each.label for each in anydoc_items.items_of(b"", "doc", None)] == ["1.", "2.", "3.", "1.", "2."]
