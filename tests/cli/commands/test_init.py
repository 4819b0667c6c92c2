"""`sitedex init` adds a site, and keeps all that the file holds."""

import re

import pytest

from sitedex.inputs.sites_file import read_sites_file
from tests.support.command import Command, assert_refused

URL = "https://example.org/docs/?a=1,2"
OLD = "name: old, start_urls: ['https://old.example/']"


@pytest.fixture
def init(tmp_path):
    return lambda *arguments: Command(tmp_path, SITEDEX_CONFIG="").in_process("init", *arguments)


def test_a_new_file_is_valid_with_its_comments_turned_into_settings(init, tmp_path):
    assert "sitedex crawl --site example-org_docs" in init(URL).stdout
    assert init(str(tmp_path), "--site", "no").returncode == 0
    path = tmp_path / "sites.yaml"
    path.write_text(re.sub(r"(?m)^( +)# ", r"\1", path.read_text()))

    sites = read_sites_file(path).sites

    assert (sites["example-org_docs"].start_urls, sites["example-org_docs"].delay) == ((URL,), 0.1)
    assert sites["no"].base_url == "https://example.org/files/"


@pytest.mark.parametrize(
    "text",
    [
        "# Ours",
        "defaults:\n  delay: 2  # Slow",
        "sites:  # None yet\ndefaults: {delay: 2}\n",
        "sites: []  # None yet\n",
        f"sites: [{{{OLD}}},]  # One\n",
        f"sites:\n- {{{OLD}}}  # First\n\n# For all\ndefaults: {{delay: 2}}\n",
        f"\ufeff# Café\r\nsites:\r\n    - {{{OLD}}}\r\n      # Last\r\n",
    ],
)
def test_what_the_file_holds_stays(init, tmp_path, text):
    path = tmp_path / "ours.yaml"
    path.write_bytes(text.encode())
    path.chmod(0o600)
    before = read_sites_file(path)

    assert init(URL, "--site", "new", "--config", path).returncode == 0

    after, written = read_sites_file(path), path.read_bytes().decode()
    assert (list(after.sites), after.defaults) == ([*before.sites, "new"], before.defaults)
    assert all(comment in written for comment in re.findall(r"# For all\ndefaults|#.*", text))
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [path])


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        (f"sites: [{{{OLD}}}]", [URL, "--site", "old"], "already has a site 'old'"),
        ("sites: [", [URL], "not valid YAML"),
        ("{defaults: {delay: 2}}", [URL], "by hand"),
        ("", [URL, "--site", "a b/"], "name"),
        ("", ["./nowhere"], "no folder"),
        ("", [URL, "--config", "no/such/folder.yaml"], "cannot be written"),
    ],
)
def test_a_refusal_leaves_the_file_alone(init, tmp_path, text, arguments, cause):
    (tmp_path / "sites.yaml").write_text(text)
    assert_refused(init(*arguments), cause)
    assert (tmp_path / "sites.yaml").read_text() == text
