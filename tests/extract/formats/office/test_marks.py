"""Powers, indices and struck-out text are marked in every format."""

import pytest

from tests.support.files import markdown_of, read
from tests.support.office import cell, docx, opendocument, paragraph, row, run, xlsx

RUNS = [("10", ""), ("1", "sup"), ("2", "sup"), (" of H", ""), ("2", "sub"), ("O at ", ""), ("4", "del"), (" 5", "")]


def word():
    looks = {
        "sup": '<w:vertAlign w:val="superscript"/>',
        "sub": '<w:vertAlign w:val="subscript"/>',
        "del": "<w:strike/>",
    }
    return read(docx(paragraph("".join(run(text, looks.get(look, "")) for text, look in RUNS))))


def excel():
    looks = {"sup": '<vertAlign val="superscript"/>', "sub": '<vertAlign val="subscript"/>', "del": "<strike/>"}
    runs = "".join(f"<r><rPr>{looks.get(look, '')}</rPr><t>{text}</t></r>" for text, look in RUNS)
    return xlsx(['<c t="s"><v>0</v></c>'], strings=f"<si>{runs}</si>")


def rtf():
    return read(rb"{\rtf1 10\sub\super\b 1\b0 2\nosupersub  of H{\sub 2}O at {\strike 4} 5}")


def writer(kind="text", around=lambda text: f"<text:p>{text}</text:p>", line='style="solid"'):
    looks = {"sup": 'text-position="33% 58%"', "sub": 'text-position="sub"', "del": f"text-line-through-{line}"}
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties style:{look}/></style:style>'
        for name, look in looks.items()
    )
    spans = "".join(f'<text:span text:style-name="{look}">{text}</text:span>' for text, look in RUNS)
    return opendocument(kind, around(spans), styles)


def calc():
    return writer("spreadsheet", lambda text: f"<table:table>{row(cell(text))}</table:table>", 'type="single"')


@pytest.mark.parametrize("write", [word, excel, rtf, writer, calc])
def test_marks(write):
    document = write()
    for text in (document.content, "\n".join(markdown_of(document))):
        assert "10¹² of H₂O at ~~4~~ 5" in text


def test_a_cell_that_is_struck_out_as_a_whole():
    styles = '<fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>'
    assert "| ~~4~~ | 5 |" in markdown_of(xlsx(['<c s="1"><v>4</v></c><c><v>5</v></c>'], styles=styles))
