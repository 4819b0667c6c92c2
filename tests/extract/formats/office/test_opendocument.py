"""The structure of OpenDocument texts, slides and sheets."""

from tests.support.files import markdown_of, trails_of
from tests.support.office import cell, opendocument, row


def test_a_title_and_numbered_headings():
    styles = """<style:style style:name="Title" style:family="paragraph"/>
        <style:style style:name="P1" style:family="paragraph" style:parent-style-name="Title"/><text:outline-style>
        <text:outline-level-style text:level="1" style:num-format="I" style:num-prefix="Article "/>
        <text:outline-level-style text:level="2" style:num-format="1" text:display-levels="2"/></text:outline-style>"""
    body = """<text:p text:style-name="P1">Rules</text:p><text:h text:outline-level="1">Scope</text:h>
        <text:h text:outline-level="1"><text:number>II</text:number>Fares</text:h>
        <text:h text:outline-level="2">Dogs</text:h><text:h text:is-list-header="true">Maps</text:h>"""
    document = opendocument("text", body, styles)
    assert document.headings == ["Rules", "Article I Scope", "Article II Fares", "II.1 Dogs", "Maps"]
    assert document.title == "Rules"


def test_lists_go_on_or_start_again():
    styles = """<text:list-style style:name="L">
        <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
        <text:list-level-style-number text:level="2" style:num-format="a" style:num-prefix="(" style:num-suffix=")"/>
        </text:list-style>"""

    def listing(text, attributes="", inner=""):
        return f"<text:list {attributes}><text:list-item><text:p>{text}</text:p>{inner}</text:list-item></text:list>"

    named = 'text:style-name="L"'
    body = listing("Pay", f'{named} xml:id="a"', listing("Cash")) + listing("Wait", named) + "<text:p>Then</text:p>"
    body += listing("Board", f'{named} text:continue-list="a"') + listing("Sail")
    assert markdown_of(opendocument("text", body, styles)) == [
        *("1. Pay", "   - (a) Cash", "1. Wait", "Then", "2. Board", "- Sail")
    ]


def test_hidden_text_is_left_out():
    styles = (
        """<style:style style:name="T" style:family="text"><style:text-properties text:display="none"/></style:style>"""
    )
    body = """<text:p>Pay <text:span text:style-name="T">never </text:span>now</text:p>
        <text:section text:display="none"><text:p>Secret</text:p></text:section>"""
    assert opendocument("text", body, styles).content == "Pay now"


def test_slides_with_their_notes():
    body = """<drawing:page><drawing:frame><text:h>Adults</text:h></drawing:frame>
        <drawing:frame presentation:class="title"><text:p>Fares</text:p></drawing:frame>
        <presentation:notes><text:p>Smile</text:p></presentation:notes></drawing:page>
        <drawing:page><text:p>Dogs</text:p></drawing:page>"""
    document = opendocument("presentation", body)
    assert markdown_of(document) == ["# Fares", "Adults", "> Smile", "# Slide 2", "Dogs"]


def test_a_sheet_with_repeated_and_merged_cells():
    twice, tall = 'table:number-columns-repeated="2"', 'table:number-rows-spanned="2"'
    noted = cell("Child").replace(
        "<text:p>", "<office:annotation><text:p>Under 12</text:p></office:annotation><text:p>"
    )
    rows = row(cell("Route"), cell("Adult"), noted) + row(cell("North", tall), cell("4", twice))
    rows += row("<table:covered-table-cell/>", cell(), cell("2")) + row(cell("South"), times=2)
    rows += row(cell("", 'table:number-columns-repeated="16384"'), times=1_000_000)
    document = opendocument("spreadsheet", f'<table:table table:name="Fares">{rows}</table:table>')
    assert markdown_of(document) == [
        *("# Fares", "| Route | Adult | Child |", "| --- | --- | --- |", "| North | 4 | 4 |", "| North |  | 2 |"),
        *("| South |  |  |", "| South |  |  |", "> Comment: Under 12"),
    ]
    assert trails_of(document) == [["Fares"]]


def test_the_controls_of_a_form():
    field = 'xmlns:f="urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0"'
    box = f'<f:fieldmark {field} f:type="vnd.oasis.opendocument.field.FORMCHECKBOX">{{}}</f:fieldmark>'
    checked = box.format('<f:param f:name="Checkbox_Checked" f:value="true"/>')
    control = '<x:content-control xmlns:x="urn:x">mar\xadmalade</x:content-control>'
    document = opendocument("text", f"<text:p>{checked} {control} {box.format('')} jam</text:p>")
    assert document.content == "☒ marmalade ☐ jam"
    choices = [("ListEntry", "Car"), ("ListEntry", "Van"), ("Selected", "1")]
    settings = "".join(f'<f:param f:name="Dropdown_{name}" f:value="{value}"/>' for name, value in choices)
    assert (
        opendocument("text", f"<text:p>{box.replace('CHECKBOX', 'DROPDOWN').format(settings)}</text:p>").content
        == "Van"
    )
