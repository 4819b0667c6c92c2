"""The documented reader of the change feed ends with what its role may read."""

from datetime import timedelta
from itertools import count
from random import Random

import psycopg
import pytest

from sitedex.admin.grants import grant, revoke
from sitedex.admin.maintenance import Retention, trim
from sitedex.admin.renaming import rename_site
from sitedex.admin.takedown import remove_site
from sitedex.store.database import connect
from sitedex.store.upgrade import migrate, migration_script
from tests.support.mirror import Mirror
from tests.support.postgres import execute, run_script
from tests.support.search_index import ORIGIN, Index


@pytest.fixture
def index(engine):
    index = Index(engine)
    index.add({"a": "jam"}, site="first")
    index.add({"b": "tea"}, site="second")
    return index


@pytest.fixture
def group(index, role):
    index.sql(f"create role {role}_group login")
    return f"{role}_group"


@pytest.fixture
def mirror(database_url, index, role):
    return Mirror(f"{database_url}&user={role}")


def sites_in(mirror):
    return {site for site, _ in mirror.catch_up()}


def test_a_changed_grant_makes_it_start_again_once(engine, index, role, mirror):
    for sites, expected in [(["second"], {"second"}), (["first"], {"first"}), ([], {"first", "second"})]:
        grant(engine, role, sites)
        assert (sites_in(mirror), mirror.is_behind()) == (expected, False)
        grant(engine, role, sites * 2)
        assert not mirror.is_behind()
    index.add({"c": "rye"}, site="first")
    assert (mirror.is_behind(), len(mirror.catch_up())) == (False, 3)
    grant(engine, role, ["later"])
    assert mirror.catch_up() == {}
    index.add({"d": "oat"}, site="later")
    assert (sites_in(mirror), mirror.is_behind()) == ({"later"}, False)


@pytest.mark.parametrize("has_run_before", [False, True])
@pytest.mark.parametrize("queries_before", [1, 2])
def test_so_does_a_grant_that_changes_in_the_middle_of_its_run(
    engine, index, role, mirror, monkeypatch, has_run_before, queries_before
):
    grant(engine, role, ["first"])
    if has_run_before:
        mirror.catch_up()
    index.add({"c": "rye"}, site="first")
    execute, queries = psycopg.Connection.execute, count()

    def interrupted(connection, *query):
        if "sitedex.change" in query[0] and next(queries) == queries_before:
            grant(engine, role, ["second"])
            index.add({"d": "oat"}, site="second")
        return execute(connection, *query)

    monkeypatch.setattr(psycopg.Connection, "execute", interrupted)
    mirror.catch_up()

    assert mirror.catch_up() == {("second", ORIGIN + "b"): "tea", ("second", ORIGIN + "d"): "oat"}
    assert not mirror.is_behind()


def test_other_roles_and_a_rename_do_not_make_it_start_again(engine, role, group, mirror):
    grant(engine, role, ["first"])
    assert not mirror.is_behind()
    mirror.catch_up()
    grant(engine, group, ["second"])
    rename_site(engine, "first", "third")
    assert (mirror.is_behind(), sites_in(mirror)) == (False, {"third"})


def test_it_follows_membership_at_once_and_settles_with_the_next_crawl(engine, index, role, group, mirror):
    grant(engine, role, ["second"])
    grant(engine, group, ["first"])
    mirror.catch_up()
    for change, expected in [("grant {} to {}", {"first", "second"}), ("revoke {} from {}", {"second"})]:
        index.sql(change.format(group, role))
        assert sites_in(mirror) == expected
        index.sql("delete from sitedex.crawl")
        index.sql("insert into sitedex.crawl (site_id, kind, documents_before) values (1, 'crawl', 0)")
        assert (sites_in(mirror), mirror.is_behind()) == (expected, False)


@pytest.mark.parametrize("by_rename", [False, True])
def test_a_removed_sites_changes_are_for_the_roles_that_had_it(
    engine, index, role, group, mirror, database_url, by_rename
):
    newcomer = Mirror(f"{database_url}&user={group}")
    grant(engine, role, ["first"])
    mirror.catch_up()

    remove_site(engine, "first")
    grant(engine, group, ["second" if by_rename else "first"])
    assert (mirror.is_behind(), mirror.catch_up()) == (False, {})
    if by_rename:
        rename_site(engine, "second", "first")
    else:
        index.add({"b": "tea"}, site="first")

    assert newcomer.sql("select distinct url from sitedex.changes") == [(ORIGIN + "b",)]
    assert mirror.catch_up() == newcomer.catch_up() == {("first", ORIGIN + "b"): "tea"}


@pytest.mark.parametrize("seed", range(3))
def test_it_ends_right_after_any_steps(engine, index, role, group, mirror, seed):
    random, names = Random(seed), ["first", "second", "third"]
    grant(engine, role, ["first"])
    grant(engine, group, ["second"])

    def rename_or_remove():
        present = [name for (name,) in index.sql("select name from sitedex.site order by name")]
        if present and (free := sorted(set(names) - set(present))):
            rename_site(engine, random.choice(present), random.choice(free))
        elif present:
            remove_site(engine, random.choice(present))

    def change_membership():
        index.sql(random.choice([f"grant {group} to {role}", f"revoke {group} from {role}"]))
        mirror.catch_up()
        trim(engine, Retention(*[timedelta(days=1)] * 4))

    def revoke_and_grant():
        revoke(engine, role)
        grant(engine, role, random.sample(names, 1))

    steps = [
        lambda: index.add({random.choice("abc"): random.choice(["jam", "tea"])}, site=random.choice(names)),
        lambda: index.sql("delete from sitedex.document where url = %s", ORIGIN + random.choice("abc")),
        lambda: grant(engine, random.choice([role, group]), random.sample(names, random.randrange(3))),
        lambda: trim(engine, Retention(*[timedelta()] * 4)),
        rename_or_remove,
        change_membership,
        revoke_and_grant,
    ]
    for _ in range(15):
        for step in random.choices(steps, [4, 1, 2, 1, 2, 1, 1], k=2):
            step()
        readable = mirror.sql("select site, url, content from sitedex.documents")
        assert mirror.catch_up() == {(site, url): content for site, url, content in readable}
        assert not (mirror.is_behind() and mirror.last_id)


def test_an_upgrade_keeps_grants_and_the_feed_and_forgets_dropped_roles(empty_database_url, role):
    url = empty_database_url
    tables_of_the_release, _ = migration_script(None).split("-- Running upgrade 0010")
    run_script(
        url,
        f"""{tables_of_the_release}
        create role {role}_member login in role {role}; create role {role}_later login;
        create role {role}_dropped;
        insert into sitedex.reader values ('{role}', '{{gone}}'), ('{role}_dropped', null);
        drop role {role}_dropped;
        insert into sitedex.change values (7, now(), 'gone', null, '{ORIGIN}', 'removed');
        commit;""",
    )
    migrate(engine := connect(url))
    # These tables came without the release's views, and so without the privileges on them.
    execute(url, f"grant usage on schema sitedex to {role}; grant select on sitedex.changes to {role}")
    execute(url, f"grant select on sitedex.change_horizons to {role}")
    grant(engine, f"{role}_later", ["gone"])
    engine.dispose()

    assert execute(url, "select role_name from sitedex.role_grant order by 1") == [(role,), (f"{role}_later",)]
    for user, changes in {"sitedex": [(7, "gone")], f"{role}_member": [(7, "gone")], f"{role}_later": []}.items():
        mirror = Mirror(f"{url}&user={user}")
        assert (mirror.sql("select change_id, site from sitedex.changes"), mirror.is_behind()) == (changes, False)
