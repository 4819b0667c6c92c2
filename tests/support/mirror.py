"""The change feed's reader, run as docs/apps.md has it."""

import re
from pathlib import Path

import psycopg

_PAGE = (Path(__file__).parents[2] / "docs/apps.md").read_text()
[_READER] = re.findall(r"^with psycopg\.connect.*?(?=```)", _PAGE, re.DOTALL | re.MULTILINE)


class Mirror:
    def __init__(self, url):
        self.url, self.copy, self.last_id = url, {}, 0

    def catch_up(self):
        exec(_READER, {"psycopg": psycopg}, vars(self))
        return self.copy

    def is_behind(self):
        return bool(self.sql("select from sitedex.change_horizons where change_id > %s", self.last_id))

    def sql(self, statement, *parameters):
        with psycopg.connect(self.url) as connection:
            return connection.execute(statement, parameters).fetchall()
