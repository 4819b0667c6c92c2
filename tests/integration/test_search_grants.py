from uuid import uuid4

import pytest
from sqlalchemy.exc import ProgrammingError

from sitedex.errors import UsageError
from sitedex.store.grants import grant
from tests.support.search_index import Index, document


@pytest.fixture
def index(engine):
    index = Index(engine)
    index.add({"a": document("marmalade", latitude=1, longitude=1)}, site="public")
    index.add({"b": document("marmalade kaleidoscope", latitude=1, longitude=1)}, site="intranet")
    return index


@pytest.fixture
def role(index):
    name = f"App {uuid4().hex}"
    index.sql(f'create role "{name}"')
    return name


def read(engine, role, statement):
    with engine.begin() as connection:
        connection.exec_driver_sql(f'set local role "{role}"')
        return set(connection.exec_driver_sql(statement).scalars())


@pytest.mark.parametrize(("sites", "readable"), [(["public", "later"], {"public"}), ([], {"public", "intranet"})])
def test_a_role_reads_just_its_sites(engine, role, sites, readable):
    grant(engine, role, ["intranet"])
    grant(engine, role, sites)
    for statement in [
        "select site from sitedex.documents",
        "select site from sitedex.documents where search_vector @@ 'marmalad'",
        "select site from sitedex.search('marmalade')",
        "select site from sitedex.search('', near_lat => 1, near_lon => 1)",
        "select value from sitedex.facets('marmalade') where facet = 'site'",
    ]:
        assert read(engine, role, statement) == readable
    named = read(engine, role, "select site from sitedex.search('marmalade', site => 'intranet')")
    assert named == readable - {"public"}
    suggested = read(engine, role, "select sitedex.suggest('kaliedoscope')")
    assert suggested == {"kaleidoscope" if "intranet" in readable else None}


def test_a_roles_own_condition_never_meets_another_sites_row(engine, role):
    grant(engine, role, ["public"])
    fails_on_the_intranet = "1 / (length(content) - length('marmalade kaleidoscope')) = 0"
    assert read(engine, role, f"select site from sitedex.documents where {fails_on_the_intranet}") == {"public"}


@pytest.mark.parametrize("private", ["document", "all_documents", "word", "page", "reader", "readable_site_ids(null)"])
def test_a_role_reads_nothing_else(engine, role, private):
    grant(engine, role, ["public"])
    with pytest.raises(ProgrammingError, match="permission denied"):
        read(engine, role, f"select * from sitedex.{private}")


def test_members_inherit_a_grant(engine, index, role):
    grant(engine, role, ["public"])
    index.sql(f'create role "{role} user" in role "{role}"')
    assert read(engine, f"{role} user", "select site from sitedex.search('marmalade')") == {"public"}


def test_a_role_without_a_grant_finds_nothing_until_it_is_let_into_the_view(engine, index, role):
    index.sql(f'grant usage on schema sitedex to "{role}"')
    assert read(engine, role, "select site from sitedex.search('marmalade')") == set()
    index.sql(f'grant select on sitedex.documents to "{role}"')
    assert read(engine, role, "select site from sitedex.documents") == {"public", "intranet"}


@pytest.mark.parametrize(("name", "cause"), [("nobody", "has no role nobody"), ("sitedex", "cannot be confined")])
def test_a_grant_that_cannot_hold_is_refused(engine, name, cause):
    with pytest.raises(UsageError, match=cause):
        grant(engine, name, ["public"])
