"""A database learns of new SQL only through a new migration, so SQL that a release stands for may not change."""

from sitedex.digests import digest
from sitedex.store.migrations.scripts import routine_scripts
from sitedex.store.schema import LATEST, MIGRATIONS

# With each release, add its migrations, and put in the digest of its views and functions.
RELEASED_MIGRATIONS = {
    "0001": "53decb07eb1ae5995b763eac396ee79c",
    "0002": "fb38febb80e81d1a69c17a8118996820",
    "0003": "64203629fae99c63024cae315fb5eb6f",
}
RELEASED_ROUTINES = "4840f370523af9689339c9e0862d88da"


def digest_of(paths):
    return digest([path.read_text("utf-8") for path in paths])


def test_released_migrations_are_never_edited():
    digests = {number: digest_of((MIGRATIONS / "versions").glob(f"{number}_*.sql")) for number in RELEASED_MIGRATIONS}
    assert digests == RELEASED_MIGRATIONS


def test_a_change_to_a_view_or_function_comes_with_a_migration():
    routines = digest_of(routine_scripts())
    assert routines == RELEASED_ROUTINES or LATEST not in RELEASED_MIGRATIONS
