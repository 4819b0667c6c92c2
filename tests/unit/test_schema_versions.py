"""A database learns of new SQL only through a new migration, so SQL that a version stands for may not change."""

from sitedex.digests import digest
from sitedex.store.schema import LATEST, MIGRATIONS

MIGRATION_DIGESTS = {
    "0001": "53decb07eb1ae5995b763eac396ee79c",
    "0002": "fb38febb80e81d1a69c17a8118996820",
    "0003": "64203629fae99c63024cae315fb5eb6f",
}
# Of the views and functions, by the migration that installs them. Add a line with each migration.
ROUTINE_DIGESTS = {"0002": "4840f370523af9689339c9e0862d88da", "0003": "4840f370523af9689339c9e0862d88da"}


def digest_of(paths):
    return digest([path.read_text("utf-8") for path in sorted(paths)])


def test_migrations_are_never_edited():
    scripts = (MIGRATIONS / "versions").glob("*.sql")
    assert {path.name[:4]: digest_of([path]) for path in scripts} == MIGRATION_DIGESTS


def test_a_change_to_a_view_or_function_comes_with_a_migration():
    assert digest_of((MIGRATIONS.parent / "sql").glob("*.sql")) == ROUTINE_DIGESTS[LATEST]
