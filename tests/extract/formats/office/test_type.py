"""What fonts, sizes and bold type mean, in every format."""

import pytest

from tests.support.files import markdown_of, read, trails_of
from tests.support.office import docx, opendocument, paragraph, run, xlsx


def word(lines):
    """Each line is a list of runs: a text, its font, its size, and whether it is bold."""

    def properties(font, size, is_bold):
        return f'<w:rFonts w:ascii="{font}"/>{"<w:b/>" * is_bold}<w:sz w:val="{2 * size}"/>'

    return read(
        docx("".join(paragraph("".join(run(text, properties(*type)) for text, *type in line)) for line in lines))
    )


def writer(lines, kind="text", around="{}"):
    types = list({tuple(type) for line in lines for _, *type in line})
    styles = "".join(
        f'''<style:style style:name="T{n}" style:family="text"><style:text-properties fo:font-family="'{font}'"
        fo:font-size="{size}pt" fo:font-weight="{"bold" if is_bold else "normal"}"/></style:style>'''
        for n, (font, size, is_bold) in enumerate(types)
    )
    spans = (
        "".join(f'<text:span text:style-name="T{types.index(tuple(type))}">{text}</text:span>' for text, *type in line)
        for line in lines
    )
    return opendocument(kind, around.format("".join(f"<text:p>{each}</text:p>" for each in spans)), styles)


def rtf(lines):
    fonts = ["Arial", "Symbol", "Wingdings"]
    table = "".join(rf"{{\f{n}\fnil{{\*\panose 0505}}{font};}}" for n, font in enumerate(fonts))
    body = "".join(
        "".join(rf"{{\f{fonts.index(font)}\fs{2 * size}\b{is_bold:d} {text}}}" for text, font, size, is_bold in line)
        + r"\par"
        for line in lines
    )
    return read(rf"{{\rtf1\ansi{{\fonttbl{table}}}{body}}}".encode("latin-1"))


def excel(lines):
    runs = "".join(f'<r><rPr><rFont val="{font}"/></rPr><t>{text}</t></r>' for text, font, *_ in lines[0])
    return xlsx(['<c t="s"><v>0</v></c>'], strings=f"<si>{runs}</si>")


def line(text, size=11, is_bold=False):
    return [(text, "Arial", size, is_bold)]


TEXT = line("The ferry sails at noon on every day of the week.")


@pytest.mark.parametrize("write", [word, writer, rtf, excel])
def test_fonts_of_symbols(write):
    runs = [("³", "Symbol"), ("5 ", "Arial"), ("m", "Symbol"), ("g in 2 m ", "Arial"), ("ü", "Wingdings")]
    assert write([[(*each, 11, False) for each in runs]]).content.endswith("≥5 μg in 2 m ✓")


@pytest.mark.parametrize(
    "symbol",
    [
        rb"{\f3 \'6d}",
        rb"\f3\u-3987\'6d\plain ",
        rb"{\uc0\f3\u61549 }",
        rb'{\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}}',
        rb'{\field{\*\fldinst {\ltrch SYMBOL 109 \\f "Symbol" \\s 12}}{\fldrslt\f3\fs24}}',
    ],
)
def test_the_ways_in_which_rtf_writes_a_symbol(symbol):
    assert read(rb"{\rtf1\ansi{\fonttbl\f0 Arial;\f3\fcharset2 Symbol;}5 %sg}" % symbol).content == "5 μg"


@pytest.mark.parametrize("write", [word, writer, rtf])
def test_large_or_bold_lines_are_the_title_and_the_headings(write):
    lines = [
        line("Harbour office"),
        line("Ferry rules", 20),
        TEXT,
        line("1 Fares", 14, True),
        line("1.1 Dogs", 14, True),
        TEXT,
    ]
    lines += [line("Small ones", 11, True), TEXT, line("2 Times", 14, True), TEXT]
    document = write(lines)
    assert document.title == "Ferry rules"
    assert trails_of(document)[-3:] == [["1 Fares", "1.1 Dogs"], ["1 Fares", "1.1 Dogs", "Small ones"], ["2 Times"]]


@pytest.mark.parametrize("write", [word, writer, rtf])
def test_emphasis_makes_no_heading(write):
    lines = [TEXT, line("Never swim here.", 11, True), TEXT, line("Note: ", 11, True) + line("no dogs"), TEXT]
    lines += [line("Harbour office", 11, True), line("Quay Street", 11, True), TEXT, line("Ann Lee", 11, True)]
    assert trails_of(write(lines)) == [[]]


@pytest.mark.parametrize(("size", "title"), [(32, "Fares"), (18, "Slide 1")])
def test_a_slide_without_a_title_stands_under_its_largest_text(size, title):
    slide = "<drawing:page>{}</drawing:page>"
    document = writer([line("From May", 18), line("Fares", size), line("42%", 60)], "presentation", slide)
    assert (trails_of(document), markdown_of(document)[0], document.content.count("Fares")) == (
        [[title]],
        f"# {title}",
        1,
    )
