"""Each sheet or slide has a word of its own in all of its parts. The hidden ones' words must not come out."""

import re
import struct
import zipfile
from io import BytesIO
from random import Random

import pytest
from office_oxide import PptxWriter

from tests.support.files import RELATIONSHIP, links_of, office_package, ole_file, read, relationships, zipped

SCHEMAS = "http://schemas.openxmlformats.org"
SHEET = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{RELATIONSHIP}"'
DRAWING = (
    f'xmlns:x="{SCHEMAS}/drawingml/2006/spreadsheetDrawing" xmlns:a="{SCHEMAS}/drawingml/2006/main" '
    f'xmlns:c="{SCHEMAS}/drawingml/2006/chart"'
)
ODF = 'xmlns:xlink="http://www.w3.org/1999/xlink" ' + " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in "office text table drawing style presentation".split()
)
STATES = "visible", "hidden", "veryHidden"


def xlsx(states, members=(), **more_targets):
    sheets = targets = ""
    parts = {}
    for n, state in enumerate(states):
        sheets += f'<sheet name="name{n}" sheetId="{n + 1}" state="{state}" r:id="s{n}"/>'
        targets += f'<Relationship Id="s{n}" Type="{RELATIONSHIP}/worksheet" Target="/xl/worksheets/Sheet{n}.xml"/>'
        parts |= {
            f"xl/worksheets/Sheet{n}.xml": f"""<worksheet {SHEET}><sheetData><row r="1"><c r="A1" t="inlineStr">
                <is><t>cell{n}</t></is></c></row></sheetData><headerFooter><oddHeader>header{n}</oddHeader>
                </headerFooter><drawing r:id="drawing"/></worksheet>""",
            f"xl/worksheets/_rels/Sheet{n}.xml.rels": relationships(
                drawing=f"../drawings/drawing{n}.xml", comments=f"../comments{n}.xml", **more_targets
            ),
            f"xl/comments{n}.xml": f"""<comments {SHEET}><commentList><comment ref="A1"><text><t>comment{n}</t></text>
                </comment></commentList></comments>""",
            f"xl/drawings/drawing{n}.xml": f"""<x:wsDr {DRAWING}><x:twoCellAnchor><x:sp><x:txBody><a:p><a:r>
                <a:t>box{n}</a:t></a:r></a:p></x:txBody></x:sp></x:twoCellAnchor></x:wsDr>""",
            f"xl/drawings/_rels/drawing{n}.xml.rels": relationships(chart=f"../charts/chart{n}.xml"),
            f"xl/charts/chart{n}.xml": f"""<c:chartSpace {DRAWING}><c:chart><c:title><c:tx><c:rich><a:p><a:r>
                <a:t>chart{n}</a:t></a:r></a:p></c:rich></c:tx></c:title></c:chart></c:chartSpace>""",
        }
    parts["xl/workbook.xml"] = f"<workbook {SHEET}><sheets>{sheets}</sheets></workbook>"
    parts["xl/_rels/workbook.xml.rels"] = relationships().replace("></", f">{targets}</")
    return office_package("xl/workbook.xml", parts | dict(members))


def xls(states, *, has_offsets=True):
    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def part(kind, contents):
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + contents + record(10)

    def sheet(n):
        chart = part(32, record(0x100D, b"\0\0\6\0chart%d" % n))
        return part(16, chart + record(0x204, struct.pack("<6xHx", 5) + b"cell%d" % n))

    def entry(n, state):
        offset = len(part(5, b"")) + 17 * len(states) + n * len(sheet(0)) if has_offsets else 0
        return record(0x85, struct.pack("<IBxBx", offset, STATES.index(state), 5) + b"name%d" % n)

    listing = part(5, b"".join(entry(*each) for each in enumerate(states)))
    return ole_file({"Workbook": listing + b"".join(map(sheet, range(len(states))))})


def xls_without_offsets(states):
    return xls(states, has_offsets=False)


def pptx(states):
    writer = PptxWriter()
    for n in range(len(states)):
        slide = writer.add_slide()
        writer.set_slide_title(slide, f"title{n}")
        writer.add_slide_text(slide, f"text{n}")
    with zipfile.ZipFile(BytesIO(writer.to_bytes())) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for n, state in enumerate(states):
        name = f"ppt/slides/slide{n + 1}.xml"
        members[name] = members[name].replace(b"<p:sld ", b'<p:sld show="%d" ' % (state == "visible"))
    return zipped(members)


def odf_content(body, styles=""):
    return f"<office:document {ODF}><office:automatic-styles>{styles}</office:automatic-styles>{body}</office:document>"


def opendocument(kind, styles, places, members=()):
    """Each place is the opening tag of a sheet or a slide, without its brackets."""
    body, parts = "", {"mimetype": f"application/vnd.oasis.opendocument.{kind}"}
    for n, place in enumerate(places):
        body += f"""<{place}><table:table><table:table-row><table:table-cell><text:p>cell{n}</text:p></table:table-cell>
            </table:table-row></table:table><text:h><text:a xlink:href="/link{n}">title{n}</text:a></text:h>
            <drawing:object xlink:href="./Object {n}"/></{place.split()[0]}>"""
        parts[f"Object {n}/Object 1/content.xml"] = odf_content(f"<text:p>inner{n}</text:p>")
        parts[f"Object {n}/content.xml"] = odf_content(f"<text:p>chart{n}</text:p>")
    return zipped(parts | {"content.xml": odf_content(body, styles)} | dict(members))


def ods(states):
    styles = pages = ""
    for n, state in enumerate(states):
        styles += f"""<style:style style:name="s{n}" style:family="table" style:master-page-name="p{n}">
            <style:table-properties table:display="{str(state == "visible").lower()}"/></style:style>"""
        pages += f"""<style:master-page style:name="p{n}"><style:header><text:p>header{n}</text:p></style:header>
            </style:master-page>"""
    sheets = [f'table:table table:style-name="s{n}"' for n in range(len(states))]
    return opendocument("spreadsheet", styles, sheets, {"styles.xml": f"<office:styles {ODF}>{pages}</office:styles>"})


def odp(states):
    styles = """<style:style style:name="off" style:family="drawing-page">
        <style:drawing-page-properties presentation:visibility="hidden"/></style:style>"""
    slides = [f'drawing:page drawing:style-name="{"on" if state == "visible" else "off"}"' for state in states]
    return opendocument("presentation", styles, slides)


def numbered_words(document):
    return set(re.findall(r"[a-z]+\d", " ".join([document.content, *document.headings, str(links_of(document))])))


@pytest.mark.parametrize(
    ("write", "parts"),
    [
        (xlsx, "name cell header comment box chart"),
        (xls, "name cell chart"),
        (xls_without_offsets, "name cell chart"),
        (pptx, "title text"),
        (ods, "cell title link chart inner header"),
        (odp, "cell title link chart inner"),
    ],
)
def test_exactly_what_is_shown_is_read(write, parts):
    random = Random(1)
    for _ in range(20):
        states = ["visible", *random.choices(STATES, k=random.randrange(5))]
        random.shuffle(states)
        shown = {f"{part}{n}" for n, state in enumerate(states) if state == "visible" for part in parts.split()}
        assert numbered_words(read(write(states))) == shown, states


def test_a_pivot_table_does_not_give_away_the_rows_of_its_hidden_source():
    members = {
        "xl/pivotTables/pivotTable1.xml": f'<pivotTableDefinition {SHEET} name="Sums" cacheId="1"/>',
        "xl/pivotTables/_rels/pivotTable1.xml.rels": relationships(
            pivotCacheDefinition="../pivotCache/pivotCacheDefinition1.xml"
        ),
        "xl/pivotCache/pivotCacheDefinition1.xml": f"""<pivotCacheDefinition {SHEET} r:id="pivotCacheRecords">
            <cacheSource type="worksheet"><worksheetSource ref="A1:A2" sheet="name1"/></cacheSource>
            <cacheFields><cacheField name="column1"><sharedItems/></cacheField></cacheFields></pivotCacheDefinition>""",
        "xl/pivotCache/_rels/pivotCacheDefinition1.xml.rels": relationships(pivotCacheRecords="records.xml"),
        "xl/pivotCache/records.xml": f'<pivotCacheRecords {SHEET}><r><s v="salary1"/></r></pivotCacheRecords>',
    }

    def words(*states):
        return numbered_words(read(xlsx(states, members, pivotTable="../pivotTables/pivotTable1.xml")))

    assert words("visible", "hidden") == {"name0", "cell0", "header0", "comment0", "box0", "chart0"}
