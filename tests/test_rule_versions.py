import pytest

from sitedex import clean, extract
from sitedex.config import CleanSettings, ExtractSettings, Site
from sitedex.fetch import scan
from sitedex.rule_versions import clean_rules, extract_rules, scan_rules

UNSORTED = {"extract": {"remove_selectors": ["nav", ".ad", "nav"]}, "clean": {"keep_words": ["b", "a"]}}


def digests(**settings):
    site = Site(name="test", **settings)
    return scan_rules(site), extract_rules(site), clean_rules(site)


def test_order_and_repetition_in_a_list_change_nothing():
    assert digests(**UNSORTED) == digests(
        extract={"remove_selectors": [".ad", "nav"]}, clean={"keep_words": ["a", "b"]}
    )


def test_a_new_setting_counts_only_when_it_is_not_at_its_default():
    class NewExtract(ExtractSettings):
        option: int = 1

    class NewClean(CleanSettings):
        option: int = 1

    assert digests(extract=NewExtract(), clean=NewClean()) == digests()
    assert digests(extract=NewExtract(option=2))[1] != digests()[1]
    assert digests(clean=NewClean(option=2))[2] != digests()[2]


@pytest.mark.parametrize(
    ("settings", "changed"),
    [
        ({"check_assets": True}, [True, False, False]),
        ({"extract": {"remove_selectors": "nav"}}, [False, True, False]),
        ({"clean": {"keep_words": "a"}}, [False, False, True]),
        ({"fold_duplicates": False}, [False, False, True]),
        ({"delay": 3, "user_agent": "sitedex/99"}, [False, False, False]),
    ],
)
def test_a_setting_changes_the_digest_of_its_stage_alone(settings, changed):
    assert [old != new for old, new in zip(digests(), digests(**settings), strict=True)] == changed


@pytest.mark.parametrize(("position", "package"), list(enumerate([scan, extract, clean])))
def test_a_new_version_changes_the_digest(monkeypatch, position, package):
    before = digests()[position]
    monkeypatch.setattr(package, "RULES_VERSION", package.RULES_VERSION + 1)
    assert digests()[position] != before
