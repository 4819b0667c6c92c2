"""The summary information of Office's binary formats."""

from datetime import datetime
from io import BytesIO

from olefile import OleFileIO

from sitedex.extract.formats.properties import Properties
from sitedex.text.encoding import decode

# Any other code page is named windows-NUMBER.
_CHARSETS = {10000: "macintosh", 65001: "utf-8", 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5"}


def ole_properties(body: bytes) -> Properties:
    summary = OleFileIO(BytesIO(body)).get_metadata()
    code_page = (summary.codepage or 0) & 0xFFFF  # It is stored with a sign.
    declared_type = f"text/plain; charset={_CHARSETS.get(code_page, f'windows-{code_page}')}"

    def text(value: object) -> str:
        return decode(value, declared_type) if isinstance(value, bytes) else str(value or "")

    return Properties(
        title=text(summary.title),
        description=text(summary.comments),
        subject=text(summary.subject),
        keywords=text(summary.keywords),
        author=text(summary.author),
        # An unset time is the start of Windows' calendar.
        date=next((str(time) for time in (summary.create_time, summary.last_saved_time) if _is_set(time)), ""),
    )


def _is_set(time: object) -> bool:
    return isinstance(time, datetime) and time.year > 1601
