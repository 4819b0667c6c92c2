"""RTF, through striprtf. It skips headers, notes, text boxes and properties, so those are lifted out for it."""

import re
from collections import defaultdict

from striprtf.striprtf import rtf_to_text

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link
from sitedex.extract.formats.footnote_marks import SUPERSCRIPT, part_footnote_marks
from sitedex.extract.formats.properties import Properties, describe

_ASIDES = r"header[lrf]?|footer[lrf]?|footnote|annotation|shptxt"
_PROPERTIES = "title|subject|author|keywords|doccomm|creatim"
# striprtf would skip these as well, but slowly. shprslt repeats a text box for older programs.
_SKIPPED = "pict|objdata|themedata|datastore|shprslt"
_TOKEN = re.compile(
    rf"\{{\s*(?:\\\*\s*)?\\(?P<destination>{_ASIDES}|{_PROPERTIES}|{_SKIPPED}|fldinst|fonttbl)(?![a-z]) ?"
    r"|\\bin(?P<bytes>\d{1,10}) ?|\\[\\{}]|[{}]"
)
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
_HIGH_BYTE = re.compile("[\x80-\xff]")
_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z])")
_SUPER = re.compile(r"(?<!\\)\\super(?![a-z]) ?")
_HYPERLINK = re.compile(r'HYPERLINK\s+"([^"]+)"')
_DATE = re.compile(r"\\yr(\d+)\s*\\mo(\d+)\s*\\dy(\d+)")


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    body, groups = _lift_groups(download.body.decode("latin-1"))
    code_page = "".join(_CODE_PAGE.findall(body)[:1])
    fonts = "".join(rf"{{\fonttbl {table}}}" for table in groups["fonttbl"][:1])

    def text(*fragments: str) -> str:
        return _plain_text(rf"{{\rtf1{code_page}{fonts}" + "".join(rf"{{{each}}}\par " for each in fragments) + "}")

    created = _DATE.search("".join(groups["creatim"]))
    # A property may stand twice: for old programs, and then in Unicode.
    properties = Properties(
        title=text(*groups["title"][-1:]),
        description=text(*groups["doccomm"][-1:]),
        subject=text(*groups["subject"][-1:]),
        keywords=text(*groups["keywords"][-1:]),
        author=text(*groups["author"][-1:]),
        date="-".join(created.groups()) if created else "",
    )
    describe(document, properties)
    asides = dict.fromkeys(group for name in groups if re.fullmatch(_ASIDES, name) for group in groups[name])
    document.content = text(body, *asides)
    document.links = [Link(url) for field in groups["fldinst"] for url in _HYPERLINK.findall(field)]


def _lift_groups(rtf: str) -> tuple[str, defaultdict[str, list[str]]]:
    """The document without the groups that _TOKEN names, and the insides of those groups by their names."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    body: list[str] = []
    # Each open group's name, and where its text goes: a group without a name writes to its parent's list.
    stack: list[tuple[str | None, list[str]]] = [(None, body)]
    position = rtf.find("{") + 1
    while stack and (token := _TOKEN.search(rtf, position)):
        parts = stack[-1][1]
        parts.append(rtf[position : token.start()])
        position = token.end() + int(token["bytes"] or 0)
        if token["destination"]:
            stack.append((token["destination"], []))
        elif token[0] == "}" and (name := stack.pop()[0]):
            groups[name].append("".join(parts))
            stack[-1][1].append("{}")  # Ends a control word that stood before the group.
        elif stack and not token["bytes"]:
            parts.append(token[0])
            if token[0] == "{":
                stack.append((None, parts))
    if stack:  # The file was cut short.
        stack[-1][1].append(rtf[position:])
    return "".join(body), groups


def _plain_text(rtf: str) -> str:
    escaped = _HIGH_BYTE.sub(lambda byte: rf"\'{ord(byte[0]):02x}", rtf)  # So that the code page applies to them.
    marked = _SUPER.sub(SUPERSCRIPT, _CELL_END.sub(r"\\tab", escaped))
    text = part_footnote_marks(rtf_to_text(marked, errors="replace"))
    # RTF spells a character beyond U+FFFF as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
