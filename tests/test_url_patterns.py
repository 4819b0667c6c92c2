import re

from sitedex.extract.member_rules import MemberRules


def count_compilations(monkeypatch, marker):
    """The patterns with this marker that are compiled from now on."""
    compile_pattern, seen = re._compiler.compile, []

    def counted(pattern, flags):
        seen.extend([pattern] * (marker in str(pattern)))
        return compile_pattern(pattern, flags)

    monkeypatch.setattr(re._compiler, "compile", counted)
    return seen


def test_more_boosts_than_python_remembers_are_not_compiled_for_each_page(index, website, monkeypatch):
    paths = [f"/p{number}" for number in range(5)]
    website.add("/", links=paths)
    for path in paths:
        website.add(path)
    index.settings["boosts"] = {f"/boosted{number}$": 2 for number in range(600)}
    seen = count_compilations(monkeypatch, "boosted")
    assert index.crawl().loaded == 6
    assert len(seen) <= 2 * 600  # Once to check them, and once to use them.


def test_nor_are_exclusions_for_each_member_of_an_archive(monkeypatch):
    rules = MemberRules(tuple(f"/excluded{number}$" for number in range(600)), 1000, None)
    seen = count_compilations(monkeypatch, "excluded")
    assert [rules.excludes(f"a.zip/excluded{number}") for number in (599, 600, 601)] == [True, False, False]
    assert len(seen) == 600
