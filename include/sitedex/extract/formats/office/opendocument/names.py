"""The namespaces of OpenDocument, as prefixes of lxml's names."""

OFFICE, TEXT, TABLE, STYLE, DRAW, PRESENTATION, SVG, FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "table", "style", "drawing", "presentation", "svg-compatible", "xsl-fo-compatible")
)
HREF = "{http://www.w3.org/1999/xlink}href"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
