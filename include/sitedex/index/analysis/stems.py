"""Asks PostgreSQL for the words and stems that a lexicon needs."""

from sqlalchemy import Engine

from sitedex.store.queries import Queries, records

SQL = Queries(__file__)


class DatabaseStems:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")

    def stemmer(self, language: str) -> str:
        with self._engine.connect() as connection:
            return str(SQL.stemmer(connection, language=language).scalar_one())

    def analysis(self, runs: list[str], stemmer: str) -> str:
        with self._engine.connect() as connection:
            return str(SQL.analyse(connection, runs=records(runs), stemmer=stemmer).scalar_one())
