"""A database learns of new SQL only through a new migration, so SQL that a release stands for may not change."""

from sitedex.digests import digest
from sitedex.store.migrations.scripts import routine_scripts
from sitedex.store.upgrade import LATEST, MIGRATIONS

# With each release, add its migrations, and put in the digest of its views and functions.
RELEASED_MIGRATIONS = {
    "0001": "53decb07eb1ae5995b763eac396ee79c",
    "0002": "fb38febb80e81d1a69c17a8118996820",
    "0003": "64203629fae99c63024cae315fb5eb6f",
    "0004": "37a0dad36b58e17fb60fc77c8889b534",
    "0005": "e057ef41a168972971c3c14d5b7800b8",
    "0006": "4bf5538ceb753ba81c4f547504ae880e",
    "0007": "bcab82c522f34e18d1c06f95a4504090",
    "0008": "6777b1903e34bf7f55afa496c05bd918",
    "0009": "3d340e7c4cc6573f4b4e5498e62c8200",
    "0010": "046c6e968ba32b049c1803e35e6d7623",
}
RELEASED_ROUTINES = "51e8b5e35a7e5c7bdfafa857d78d8363"


def digest_of(paths):
    return digest([path.read_text("utf-8") for path in paths])


def test_released_migrations_are_never_edited():
    digests = {number: digest_of((MIGRATIONS / "versions").glob(f"{number}_*.sql")) for number in RELEASED_MIGRATIONS}
    assert digests == RELEASED_MIGRATIONS


def test_a_change_to_a_view_or_function_comes_with_a_migration():
    routines = digest_of(routine_scripts())
    assert routines == RELEASED_ROUTINES or LATEST not in RELEASED_MIGRATIONS
