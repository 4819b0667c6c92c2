from importlib import invalidate_caches
from random import Random

import pytest

from sitedex.inputs.user_code import UserFunction


@pytest.fixture
def modules_of(tmp_path):
    def modules_of(path, files):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(source)
        invalidate_caches()
        return set(UserFunction(path, tmp_path).sources())

    return modules_of


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("import names", {"names"}),
        ("from names import *", {"names"}),
        ("def run():\n    from names import STAFF", {"names"}),
        ("import include.names as names", {"include.names"}),
        ("from . import lists", {"shop.lists", "shop.lists.staff"}),
        ("from .lists.staff import NAMES", {"shop.lists", "shop.lists.staff"}),
        ("from shop.lists import guests", {"shop.lists", "shop.lists.staff", "shop.lists.guests"}),
        ("import sys, json.decoder, yaml, sitedex.config, absent\nfrom ... import names", set()),
        ("import names\nthis is no Python", set()),
    ],
)
def test_each_way_to_import(modules_of, statement, found):
    files = {
        "include/names.py": "raise SystemExit",
        "plugins/shop/rules.py": statement,
        "plugins/shop/lists/__init__.py": "from .staff import NAMES",
        "plugins/shop/lists/staff.py": "",
        "plugins/shop/lists/guests.py": "",
    }
    assert modules_of("shop.rules.run", files) == {"shop.rules"} | found


def test_of_installed_packages_only_the_transforms_own_counts(modules_of, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    files = {"shop/__init__.py": "", "shop/rules.py": "import shop.names, other", "shop/names.py": "", "other.py": ""}
    installed = {f"site-packages/{name}": source for name, source in files.items()}
    assert modules_of("shop.rules.run", installed) == {"shop", "shop.rules", "shop.names"}


@pytest.mark.parametrize("seed", range(10))
def test_it_finds_what_can_be_reached_also_in_circles(modules_of, seed):
    random, names = Random(seed), [f"part{number}" for number in range(8)]
    imports = {name: random.sample(names, random.randrange(1, 3)) for name in names}
    reached = {"part0"}
    for _ in names:
        reached |= {imported for name in reached for imported in imports[name]}
    files = {f"{name}.py": f"import {', '.join(imported)}" for name, imported in imports.items()}
    assert modules_of("part0.run", files) == reached
