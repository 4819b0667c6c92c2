"""Finds the blocks of text that a site repeats around its pages, such as menus and footers."""

from sitedex.digests import number_of
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)
SAMPLE_SIZE = 500
TEMPLATE_SHARE = 0.3


class Template:
    def __init__(self, run: Run) -> None:
        with run.engine.connect() as connection:
            repeated = SQL.repeated_blocks(connection, site_id=run.site_id, sample=SAMPLE_SIZE, share=TEMPLATE_SHARE)
            self._hashes = set(repeated.scalars())

    def remove_from(self, blocks: list[str]) -> list[str]:
        return [block for block in blocks if number_of(block) not in self._hashes]
