import re
from contextlib import suppress

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.inputs import sites_file
from sitedex.inputs.sites_file import locate_sites_file, read_sites_file

SITE = "sites:\n  - name: docs\n    start_urls: [https://example.org/]\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "sites.yaml"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sites_file(path)

    return read


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SITE + "    dealy: 1", "site docs: unknown key 'dealy'; did you mean 'delay'?"),
        (SITE + "    Delay: 1", "did you mean 'delay'?"),
        (SITE + "    clean: {number: false}", "unknown key 'clean.number'; did you mean 'numbers'?"),
        (SITE + "    login: {allowed_networks: false}", "site docs: unknown key 'login.allowed_networks'"),
        (SITE + "    login: {tokenurl: x}", "unknown key 'login.tokenurl'; did you mean 'token_url'?"),
        (SITE + "    embeddings: {modle: x}", "unknown key 'embeddings.modle'; did you mean 'model'?"),
        (SITE + "    extract: {fields: {url: {cs: p}}}", "unknown key 'extract.fields.url.cs'; did you mean 'css'?"),
        (SITE + "    '[key]': 1", "unknown key '[key]'"),
        ("sites:\n  - nmae: docs", "site 1: unknown key 'nmae'; did you mean 'name'?"),
        ("site: []", "did you mean 'sites'?"),
        (SITE + "    delay: soon", "site docs: delay: it should be a valid number"),
        (SITE + "    delay: 0,5", "site docs: delay: it should be a valid number"),
        (SITE + "    workers: true", "site docs: workers: it should be a valid integer"),
        (SITE + "    workers: 0", "workers: it should be greater than or equal to 1"),
        (SITE + "    exclude: ['(']", "exclude: '(' is not a regular expression"),
        (SITE + "    schedule: daily", "schedule: 'daily' is neither"),
        (SITE + "    schedule: 0 25 * * *", "schedule: '0 25 * * *' is neither"),
        (SITE + "    name: again", "line 4: 'name' is given twice"),
        (SITE + "    delay:\xa01", "line 4 has a no-break space"),
        (SITE + "\xa0\xa0\xa0\xa0delay: 1", "line 4 has a no-break space"),
        (SITE + "\tdelay: 1", "line 4 is not valid YAML"),
        (SITE + "    delay: !!python/name:os.getcwd", "line 4 is not valid YAML"),
        (SITE + "    schedule: @daily", "line 4 is not valid YAML: put a value that begins with @ in quotes"),
        (SITE + "    schedule: */5 * * * *", "put a value that begins with * in quotes"),
        (SITE + "    delay: !!int soon", "not valid YAML"),
        (SITE + "    clean: &loop {numbers: *loop}", "clean.numbers: it should be a valid boolean"),
        (SITE + SITE.removeprefix("sites:\n"), "two sites are named 'docs'"),
        (SITE.replace("docs", "My Docs"), "'My Docs' is not a site name"),
        (SITE.replace("https://", ""), "'example.org/' is not a web address"),
        ("sites:\n  - name: docs", "site docs: start_urls is missing"),
        ("sites:\n  name: docs", "`sites` is a list"),
        ("sites: [docs]", "site 1 needs a `name`"),
        ("- name: docs", "the file holds `sites:`"),
        ("defaults: {conn_id: wiki}", "conn_id may not stand under `defaults`"),
        (SITE + "    login: {url: 'https://example.org/in'}", "login needs conn_id"),
        (SITE + "    conn_id: wiki\n    login: {user_field: name}", "give either url"),
        ("defaults: {dealy: 1}", "defaults: unknown key 'dealy'"),
        ("# café".encode("cp1252"), "it is not text in UTF-8 or UTF-16"),
        pytest.param("[" * 600, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_told_in_one_line_that_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(UsageError, match=r"^\S+sites\.yaml: .+\Z") as error:
        read(content)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    "line", ["headers: {X-Key: 'hunter2", "headers: {X-Key: hunter2é}", "headers: hunter2", "proxy: me:hunter2@proxy"]
)
def test_an_error_quotes_no_secret(read, line):
    with pytest.raises(UsageError) as error:
        read(f"{SITE}    {line}")
    assert "hunter2" not in str(error.value)


def test_a_missing_or_huge_file_is_refused(read, tmp_path, monkeypatch):
    with pytest.raises(UsageError, match="cannot be read"):
        read_sites_file(tmp_path / "absent.yaml")
    monkeypatch.setattr(sites_file, "MAX_FILE_BYTES", 10)
    with pytest.raises(UsageError, match="10 bytes at most"):
        read(SITE)


@pytest.mark.parametrize(
    "content",
    [
        SITE.replace("\n", "\r\n"),
        SITE.encode("utf-8-sig"),
        SITE.encode("utf-16"),
        SITE.replace("[https://example.org/]", "HTTPS://Example.org"),
        f"---\ndefaults:\n\n{SITE}    exclude:\n    clean:\n      numbers:\n",
    ],
)
def test_the_way_it_was_saved_makes_no_difference(read, content):
    assert read(content) == read(SITE)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("dealy: 1", "did you mean 'delay'?"),
        ("schedule: often", "neither cron"),
        ("delay: 1\n    delay: 2", "line 8: 'delay' is given twice"),
        ("extract: {content_selector: a, content_selector: b}", "'content_selector' is given twice"),
        ("delay: 1\n  - {name: blog, start_urls: https://example.net/, pool: slow}", "two sites are named 'blog'"),
    ],
)
def test_one_sites_mistake_stops_that_site_alone(read, lines, cause):
    parsed = read(f"{SITE}  - name: blog\n    start_urls: https://example.com/\n    pool: slow\n    {lines}")

    assert (list(parsed.sites), [cause in mistake for mistake in parsed.mistakes]) == (["docs"], [True])
    assert (parsed.broken_sites["blog"].pool, parsed.broken_sites["blog"].schedule) == ("slow", None)
    for look_up in (parsed.site, parsed.site_or_default):
        with pytest.raises(UsageError, match=re.escape(cause)):
            look_up("blog")


@pytest.mark.parametrize("entry", ["text", "{name: My Blog}", "{name: [a]}", "{start_urls: https://example.com/}"])
def test_an_entry_without_a_usable_name_is_only_reported(read, entry):
    parsed = read(f"{SITE}  - {entry}")
    assert (list(parsed.sites), len(parsed.mistakes), parsed.broken_sites) == (["docs"], 1, {})


def test_values_mean_what_was_typed(read):
    settings = "language: no, max_depth: 010, keep_raw: Yes, max_bytes: 2 MB, clean: {keep_words: [on, 007, 3.10]}"
    site = read(f"sites: [{{name: 2024-13-01, start_urls: 'https://example.org/', {settings}}}]").site("2024-13-01")
    assert (site.language, site.max_depth, site.keep_raw, site.max_bytes) == ("no", 10, True, 2_000_000)
    assert site.clean.keep_words == ("on", "007", "3.10")


def test_a_site_inherits_defaults_key_by_key(read):
    file = read("defaults: {delay: 2, clean: {numbers: false}}\n" + SITE + "    clean: {swear_words: false}")
    site = file.site("docs")
    assert (site.delay, site.clean.numbers, site.clean.swear_words, site.clean.noise_words) == (2, False, False, True)
    assert file.site_or_default("other").delay == 2


def test_sites_on_one_host_keep_to_the_stricter_limits(read):
    sites = read(
        """sites:
        - &a {name: a, start_urls: 'https://example.org/a/', delay: 3, concurrency: 8}
        - {name: b, start_urls: 'https://example.org/b/', delay: 1, concurrency: 2}
        - {<<: *a, name: c, start_urls: 'https://example.net/', delay: 0}"""
    ).sites
    assert [(site.delay, site.concurrency) for site in sites.values()] == [(3, 2), (3, 2), (0, 8)]


def test_the_variable_beats_the_folders(tmp_path, monkeypatch):
    assert locate_sites_file(tmp_path) is None
    (tmp_path / "sites.yaml").touch()
    assert locate_sites_file(tmp_path / "absent", tmp_path) == tmp_path / "sites.yaml"
    monkeypatch.setenv("SITEDEX_CONFIG", str(tmp_path / "other.yaml"))
    assert locate_sites_file(tmp_path) == tmp_path / "other.yaml"


KEYS = st.sampled_from(sorted(Site.model_fields)) | st.text(max_size=5) | st.none()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(KEYS, values, max_size=3),
    max_leaves=4,
)


@given(st.dictionaries(KEYS, VALUES, min_size=1, max_size=2))
def test_any_settings_are_read_or_refused_and_never_crash(read, settings):
    entry = {"name": "docs", "start_urls": "https://example.org/"} | settings
    with suppress(UsageError):
        assert len(read(yaml.safe_dump({"sites": [entry]}, sort_keys=False)).sites) == 1


def test_a_sites_embeddings_replace_those_of_the_defaults_as_a_whole(tmp_path):
    (tmp_path / "model").mkdir()
    path = tmp_path / "sites.yaml"
    path.write_text("""
        defaults: {embeddings: {model: model, url: "https://api.example.org/v1", conn_id: key}}
        sites:
          - {name: inherits, start_urls: [https://example.org/]}
          - {name: local, start_urls: [https://example.org/], embeddings: {model: model}}
          - {name: plain, start_urls: [https://example.org/], embeddings: false}
    """)
    inherits, local, plain = (site.embeddings for site in read_sites_file(path).sites.values())
    assert (inherits.model, inherits.conn_id) == ("model", "key")
    assert (local.model, local.url, local.conn_id, plain) == (str(tmp_path / "model"), None, None, None)


@pytest.mark.parametrize(
    ("embeddings", "said"),
    [
        ("{modell: a}", "did you mean 'model'"),
        ("{url: 'https://example.org'}", "embeddings.model is missing"),
        ("{model: a, conn_id: b}", "need its url"),
        ("true", "such as .model: "),
    ],
)
def test_wrong_embeddings_are_named(tmp_path, embeddings, said):
    (tmp_path / "sites.yaml").write_text(f"defaults: {{embeddings: {embeddings}}}")
    with pytest.raises(UsageError, match=said):
        read_sites_file(tmp_path / "sites.yaml")
