import re
from pathlib import Path

import sitedex
from sitedex.store import transitions

PACKAGE = Path(sitedex.__file__).parent
OWNER = Path(transitions.__file__).parent
WRITES_A_PAGE = re.compile(r"\b(update|insert\s+into|merge\s+into|delete\s+from|copy)\s+(sitedex\.)?page\b", re.I)


def test_no_other_file_writes_a_page():
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".sql") and "migrations" not in path.parts]
    assert {path.parent for path in files if WRITES_A_PAGE.search(path.read_text())} == {OWNER}
