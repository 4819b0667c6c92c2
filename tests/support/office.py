"""Writes small texts and workbooks."""

from tests.support.files import RELATIONSHIP, office_package, read, relationships, zipped

WORD = f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{RELATIONSHIP}"'
SHEET = f'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="{RELATIONSHIP}"'
ODF = (
    " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in "office text table drawing style presentation".split()
    )
    + ' xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
)


def docx(body, styles="", numbering="", **more):
    parts = {"styles": styles, "numbering": numbering, **more}
    members = {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()}
    members["word/document.xml"] = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    members["word/_rels/document.xml.rels"] = relationships(**{name: f"{name}.xml" for name in parts})
    members["_rels/.rels"] = relationships(officeDocument="word/document.xml")
    members["[Content_Types].xml"] = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
    return zipped(members)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{text if text.startswith('<') else run(text)}</w:p>"


def xlsx(rows, after="", settings="", styles="", strings=""):
    """Each row is the XML of its cells, or their texts."""

    def cells(row):
        return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in row)

    data = "".join(f"<row>{row if isinstance(row, str) else cells(row)}</row>" for row in rows)
    listing = '<sheets><sheet name="Fares" r:id="worksheet"/></sheets>'
    members = {
        "xl/workbook.xml": f"<workbook {SHEET}>{settings}{listing}</workbook>",
        "xl/_rels/workbook.xml.rels": relationships(worksheet="a.xml", styles="b.xml", sharedStrings="c.xml"),
        "xl/a.xml": f"<worksheet {SHEET}><sheetData>{data}</sheetData>{after}</worksheet>",
        "xl/b.xml": f"<styleSheet {SHEET}>{styles}</styleSheet>",
        "xl/c.xml": f"<sst {SHEET}>{strings}</sst>",
    }
    return read(office_package("xl/workbook.xml", members))


def opendocument(kind, body, styles=""):
    styles = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    content = f"<office:document {ODF}>{styles}<office:body>{body}</office:body></office:document>"
    return read(zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content}))


def cell(text="", attributes=""):
    return f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
