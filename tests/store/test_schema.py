"""The migrations add up to what store/schema/ shows."""

from pathlib import Path

import psycopg

from sitedex import store
from sitedex.store.migrations.scripts import routine_scripts, sql_of

SCHEMA_FILES = sorted(Path(store.__file__).with_name("schema").glob("*.sql"))
CATALOGUE = Path(__file__).with_name("catalogue.sql").read_text("utf-8")

# Each statement, and a part of the fact that it must change.
MISTAKES = {
    "drop table sitedex.grant_mark": "grant_mark",
    "alter table sitedex.host drop refusing_since": "host.refusing_since",
    "alter table sitedex.host alter refusals type bigint": "host.refusals",
    "alter table sitedex.host alter refusals drop default": "host.refusals",
    "alter table sitedex.host alter refusals drop not null": "host.refusals",
    "alter table sitedex.request alter used_by type text collate ucs_basic": "request.used_by",
    "alter table sitedex.event alter id drop identity": "event.id",
    "drop index sitedex.page_refused": "page_refused",
    "alter index sitedex.sketch_keys_idx reset (fastupdate)": "sketch_keys_idx",
    "alter table sitedex.page drop constraint only_queued_pages_are_leased": "only_queued_pages_are_leased",
    "alter table sitedex.run drop constraint run_crawl_id_fkey": "run_crawl_id_fkey",
    "alter table sitedex.page reset (fillfactor)": "fillfactor",
    "alter table sitedex.content set (toast.autovacuum_enabled = off)": "autovacuum_enabled",
    "alter table sitedex.pending_statistics set logged": "pending_statistics",
    "alter table sitedex.content alter body set storage extended": "content.body",
    "alter table sitedex.document alter content set compression pglz": "document.content",
    "alter table sitedex.sketch alter keys set statistics -1": "sketch.keys",
    "alter table sitedex.link alter source_id set (n_distinct = 5)": "link.source_id",
    "alter type sitedex.passage add attribute extra text": "passage.extra",
}


def facts(connection):
    return {fact for (fact,) in connection.execute(CATALOGUE)}


def differences(migrated, shown):
    return [
        *(f"only in the migrations: {fact}" for fact in sorted(migrated - shown)),
        *(f"only in store/schema: {fact}" for fact in sorted(shown - migrated)),
    ]


def test_the_migrations_add_up_to_the_schema_files(database_url, empty_database_url):
    with psycopg.connect(database_url) as migrated, psycopg.connect(empty_database_url) as shown:
        for path in [*SCHEMA_FILES, *routine_scripts()]:
            shown.execute(sql_of(path))
        found = differences(facts(migrated), facts(shown))
    assert not found, "\n".join(found)


def test_each_kind_of_difference_is_found_and_named(database_url):
    with psycopg.connect(database_url) as connection:
        before = facts(connection)
        for mistake, name in MISTAKES.items():
            with connection.transaction(force_rollback=True):
                connection.execute(mistake)
                assert name in "\n".join(differences(before, facts(connection))), mistake
