"""The structure of a docx file."""

import re
from random import Random

import pytest

from sitedex.extract.formats.office.numbering import Counter, Level, spelled
from tests.support.files import markdown_of, read, trails_of
from tests.support.office import docx, paragraph, run


def styled(text, name):
    return paragraph(text, f'<w:pStyle w:val="{name}"/>')


def style(key, name, properties="", parent=""):
    names = f'<w:name w:val="{name}"/><w:basedOn w:val="{parent}"/>'
    return f'<w:style w:type="paragraph" w:styleId="{key}">{names}<w:pPr>{properties}</w:pPr></w:style>'


def numbered(level, key=1):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{key}"/></w:numPr>'


def numbering(*levels):
    """List 1, list 2 that goes on with it, and list 3 that starts again at 7."""
    rules = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'{"".join(more)}<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (kind, text, *more) in enumerate(levels)
    )
    overrides = ["", "", '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>']
    lists = (f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{each}</w:num>' for n, each in enumerate(overrides, 1))
    return f'<w:abstractNum w:abstractNumId="0">{rules}</w:abstractNum>{"".join(lists)}'


def table(*rows):
    def cell(content, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<') else paragraph(content)}</w:tc>"

    lines = ("".join(cell(*each) if isinstance(each, tuple) else cell(each) for each in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{line}</w:tr>" for line in lines) + "</w:tbl>"


HEADINGS = "".join(style(f"H{n + 1}", f"heading {n + 1}", f'<w:outlineLvl w:val="{n}"/>') for n in range(2))


def test_headings_have_the_numbers_that_their_styles_give_them():
    styles = (
        style("H1", "heading 1", numbered(0) + '<w:outlineLvl w:val="0"/>')
        + style("H2", "heading 2", '<w:numPr><w:numId w:val="1"/></w:numPr><w:outlineLvl w:val="1"/>')
        + style("Own", "Own", parent="H2")
        + style("Annex", "Annex", numbered(0, key=0), parent="H1")
    )
    rules = numbering(("upperRoman", "Article %1"), ("decimalZero", "%1.%2", '<w:pStyle w:val="H2"/><w:isLgl/>'))
    names = [("Scope", "H1"), ("Fares", "H1"), ("Adults", "H2"), ("Dogs", "Own"), ("Maps", "Annex")]
    document = read(docx("".join(styled(*each) for each in names), styles, rules))
    fares = "Article II Fares"
    assert trails_of(document) == [["Article I Scope"], [fares], [fares, "2.01 Adults"], [fares, "2.02 Dogs"], ["Maps"]]


def test_lists_count_as_word_does():
    deleted = paragraph(
        "<w:del><w:r><w:delText>Gone</w:delText></w:r></w:del>", numbered(0) + "<w:rPr><w:del/></w:rPr>"
    )
    body = paragraph("Pay", numbered(0)) + paragraph("Cash", numbered(1)) + paragraph("Card", numbered(1))
    body += paragraph("Visa", numbered(2)) + deleted + paragraph("Then") + paragraph("Board", numbered(0, key=2))
    body += paragraph("Bow", numbered(1)) + paragraph("Sail", numbered(0, key=3))
    document = read(docx(body, numbering=numbering(("decimal", "%1."), ("lowerLetter", "(%2)"), ("bullet", "o"))))
    assert markdown_of(document) == [
        *("1. Pay", "   - (a) Cash", "   - (b) Card", "     - Visa"),
        *("Then", "2. Board", "   - (a) Bow", "7. Sail"),
    ]
    assert document.content == "1. Pay\n(a) Cash\n(b) Card\nVisa\nThen\n2. Board\n(a) Bow\n7. Sail"


def test_a_heading_after_a_clause_of_its_own_list_is_a_heading_still():
    heading = paragraph("Fares", '<w:pStyle w:val="H1"/>' + numbered(0))
    body = heading + paragraph("Pay", numbered(1)) + heading
    document = read(docx(body, HEADINGS, numbering(("decimal", "%1"), ("decimal", "%1.%2"))))
    assert markdown_of(document) == ["# 1 Fares", "- 1.1 Pay", "# 2 Fares"]


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("<sSup><e>10</e><sup>6</sup></sSup>", "10^6"),
        ("<r>1</r><f><num>a+b</num><den>2</den></f>", "1 (a+b)/2"),
        ("<rad><deg/><e><sSub><e>x</e><sub>max</sub></sSub></e></rad>", "√(x_(max))"),
        ("<nary><sub>0</sub><sup>1</sup><e><d><e>x</e></d></e></nary>", "∫_0^1 (x)"),
    ],
)
def test_a_formula_keeps_its_meaning(formula, text):
    runs = re.sub(">([^<]+)<", r"><r><t>\1</t></r><", formula)
    math = f'<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">{runs}</oMath>'
    assert read(docx(paragraph(math))).content == text


def test_the_font_symbol_shows_other_signs():
    font = '<w:rFonts w:ascii="Symbol"/>'
    runs = run("\uf0a3", font) + run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g, 2 ")
    assert read(docx(paragraph(runs + run("W", font)))).content == "≤5 μg, 2 Ω"


def test_a_tick_in_a_row_that_begins_in_the_second_column():
    tick = paragraph('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>')
    head, _, last = table(["Route", "Dogs"], ["North", "no"], [tick]).rpartition("<w:tr>")
    body = f'{head}<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>{last}'
    assert markdown_of(read(docx(body)))[-1] == "|  | ✓ |"


def test_any_outline_is_counted_like_its_tree():
    random, levels = Random(1), {1: Level("%1"), 2: Level("%1.%2"), 3: Level("%1.%2.%3")}

    def tree(path):
        for number in range(1, random.randint(1, 5) if len(path) < 3 else 0):
            yield [*path, number]
            yield from tree([*path, number])

    for _ in range(50):
        counter = Counter()
        for path in tree([]):
            assert counter.next_label(len(path), levels) == ".".join(map(str, path))


def test_series():
    assert [spelled(*each) for each in [(1994, "I"), (28, "a"), (0, "i"), (5, "01")]] == ["MCMXCIV", "bb", "0", "05"]


@pytest.mark.parametrize(
    ("body", "title"),
    [
        (paragraph("Draft") + styled("Harbour rules", "Titel") + styled("Scope", "H1"), "Harbour rules"),
        (styled("Harbour rules", "H1") + styled("Scope", "H2"), "Harbour rules"),
        (styled("Scope", "H1") + styled("Fares", "H1"), "Download"),
    ],
)
def test_a_title_paragraph_beats_a_links_text(body, title):
    assert read(docx(body, HEADINGS + style("Titel", "Title")), link_text="Download").title == title


def test_a_table_keeps_empty_and_merged_cells_in_their_places():
    wide, tall, covered = '<w:gridSpan w:val="2"/>', '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    body = table(
        [("Fares", '<w:gridSpan w:val="3"/>')],
        [styled("Route", "H2"), "Adult", "Child"],
        [("North", tall), "", "2"],
        [("", covered), ("a|b", wide)],
        ["South", paragraph("x") * 13, "3"],
    )
    assert markdown_of(read(docx(body, HEADINGS))) == [
        *("Fares", "| Route | Adult | Child |", "| --- | --- | --- |"),
        *("| North |  | 2 |", r"| North | a\|b |  |", f"| South | {'x ' * 13}| 3 |"),
    ]


def test_a_table_that_lays_out_the_page_keeps_its_sections():
    body = table([styled("Fares", "H1") + paragraph("Cheap"), styled("Times", "H1") + paragraph("Noon")], ["", ""])
    assert trails_of(read(docx(body, HEADINGS))) == [["Fares"], ["Times"]]


def test_hidden_and_deleted_text_is_left_out_and_a_comment_is_told_apart():
    runs = run("Pay ") + run("never ", "<w:vanish/>") + "<w:del><w:r><w:delText>4</w:delText></w:r></w:del>"
    runs += f'<w:ins>{run("5")}</w:ins><w:r><w:commentReference w:id="3"/></w:r>'
    comments = f'<w:comment w:id="3" w:author="Editor">{paragraph("Or 6?")}</w:comment>'
    document = read(docx(paragraph(runs) + paragraph("Board"), comments=comments))
    assert markdown_of(document) == ["Pay 5", "> Comment: Or 6?", "Board"]


def test_text_that_looks_like_markup_stays_text():
    document = read(docx(paragraph("# &lt;h1&gt;*Fares* &amp;amp;") + paragraph("1. Pay")))
    assert (document.content, document.headings) == ("# <h1>*Fares* &amp;\n1. Pay", [])
    assert markdown_of(document) == [r"\# \<h1>\*Fares\* \&amp;", r"1\. Pay"]


def test_a_power_that_is_raised_by_hand():
    raised = '<w:position w:val="8"/><w:sz w:val="14"/>'
    assert read(docx(paragraph(run("10") + run("3", raised) + run(" in a line", raised)))).content == "10³ in a line"


def test_a_header_with_empty_cells_stays_the_header():
    document = read(docx(table(["Route", "", ""], ["North", "4", "2"], ["South", "5", "3"])))
    assert markdown_of(document)[0] == "| Route |  |  |"


def test_a_table_in_a_cell_leaves_the_other_values_in_their_columns():
    document = read(docx(table(["Route", "Adult", "Child"], ["North", "", table(["2", "or 3"]) + paragraph("")])))
    assert markdown_of(document)[-1] == "| North |  | 2 or 3 |"


def test_a_symbol_in_a_footnote():
    note = paragraph(run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"))
    body = paragraph(run("Dose") + '<w:r><w:footnoteReference w:id="1"/></w:r>')
    assert read(docx(body, footnotes=f'<w:footnote w:id="1">{note}</w:footnote>')).content.endswith("5 μg")
