from dataclasses import replace
from uuid import uuid4

import pytest

from sitedex.errors import UsageError
from sitedex.installation import pgvector as module
from sitedex.installation.pgvector import check_pgvector


def test_the_check_enables_nothing_and_tells_an_ordinary_user_what_to_ask_for(pgvector, index, engine):
    role = f"user_{uuid4().hex}"
    index.sql(f"create role {role}")
    with engine.begin() as connection:
        assert check_pgvector(connection)
        connection.exec_driver_sql(f"set local role {role}")
        with pytest.raises(UsageError, match="administrator run `create extension vector`"):
            check_pgvector(connection)


def test_a_server_without_it_is_told_its_package(engine, monkeypatch):
    missing = replace(module.SQL.enable, sql=module.SQL.enable.sql.replace("vector", "no_vector"))
    monkeypatch.setattr(module.SQL, "enable", missing)
    with engine.begin() as connection, pytest.raises(UsageError, match=r"lacks.*postgresql-\d+-pgvector"):
        check_pgvector(connection)
