import pytest

from sitedex import clean, extract
from sitedex.config import CleanSettings, ExtractSettings, Site
from sitedex.fetch import scan
from sitedex.rule_versions import clean_rules, extract_rules, scan_rules

CUSTOM = {
    "respect_robots": False,
    "check_assets": True,
    "user_agent": "Bot/2",
    "language": "de",
    "near_duplicates": True,
    "extract": {"content_selector": "main", "remove_selectors": [".ad", "nav"]},
    "clean": {"numbers": False, "keep_words": ["a", "b"]},
}
UNSORTED = {"extract": {"remove_selectors": ["nav", ".ad", "nav"]}, "clean": {"keep_words": ["b", "a"]}}


def digests(**settings):
    site = Site(name="test", **settings)
    return scan_rules(site), extract_rules(site), clean_rules(site)


@pytest.fixture
def released_versions(monkeypatch):
    for package, version in [(scan, 1), (extract, 2), (clean, 1)]:
        monkeypatch.setattr(package, "RULES_VERSION", version)


@pytest.mark.usefixtures("released_versions")
def test_the_digests_are_those_that_the_first_release_stored():
    assert digests() == (
        "198e641b0d5f0d1d073c06fdc9a3270c",
        "1a56eb6ce8add78af18440f082a024d8",
        "6dd543e99ab77aac024c60d8b45bd79d",
    )
    assert digests(**CUSTOM) == (
        "49f5e79663d2904dfcdabc83ed4d6ca8",
        "084199e4bc28b6f328f48459255f6f2b",
        "931ebe33c53515eea41407a173825278",
    )


@pytest.mark.usefixtures("released_versions")
def test_the_first_releases_digests_of_unsorted_lists_cause_no_work(index, website):
    website.add("/")
    index.settings |= UNSORTED
    index.crawl()
    released = "8538df108d3aa37ae5f899d68a1f79e4", "61e19fee5c3f56e42582104187534ae2"
    index.sql("update sitedex.page set extract_rules = %s, clean_rules = %s where status = 'indexed'", *released)

    summary = index.crawl()

    assert (summary.loaded, summary.unchanged) == (0, 1)
    assert [event.stage for event in index.lineage("/")].count("extract") == 1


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
