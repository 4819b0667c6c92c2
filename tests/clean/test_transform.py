import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sitedex import Document, Section
from sitedex.clean.cleaner import CrawledDocument
from sitedex.clean.transform import Transform
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.inputs.sites_file import read_sites_file
from sitedex.reasons import Reason, Rejected

URL = "https://example.org/jam"
# The title of a test's document is the code that it runs, so that one process serves all tests.
RUNS_THE_TITLE = """
def run(document):
    names = {"d": document, "result": document}
    exec(document.title, names)
    return names["result"]
"""


def site_with(folder, path, **settings):
    return Site.model_validate({"name": "shop", "transform": path, **settings}, context={"folder": folder})


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in ("include/shop_rules.py", "plugins/shop/rules.py"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(RUNS_THE_TITLE)
    return folder


@pytest.fixture(scope="module")
def run(project):
    def run(code):
        sections = [Section("Ann\nOranges", "ann", ["Ann"], "# Ann\nOranges"), Section("Jars", "jars", [], "*Jars*")]
        document = Document(content_type="text/html", file_type="html", title=code, sections=sections, headings=["Ann"])
        return transform.apply(CrawledDocument(document, URL)).document

    with Transform(site_with(project, "shop_rules.run")) as transform:
        yield run


def test_values_are_made_fit_to_store(run):
    document = run(
        "import datetime; d.published_at = datetime.datetime(2024, 3, 5); d.author = 'A\\0' * 2000;"
        "d.fields = {'url': d.url, 'n': 4.5, 'new': True, 'none': None, 'all': {2, 1}}; d.latitude = d.longitude = 99"
    )
    assert document.fields == {"url": URL, "n": "4.5", "new": "true", "all": ["1", "2"]}
    assert (document.published_at, document.latitude) == (datetime(2024, 3, 5, tzinfo=UTC), None)
    assert document.author == "A" * 1000


def test_text_that_is_taken_out_leaves_no_copy(run):
    edited = run("d.sections[0].text = 'Oranges'")
    assert ([section.markdown for section in edited.sections], edited.headings) == (["", "*Jars*"], [])
    assert run("d.content = d.content.replace('Ann', 'A.')").sections == [Section("A.\nOranges\nJars")]
    assert len(run("d.content = d.content.replace('Bo', 'B.')").sections) == 2


@pytest.mark.parametrize(
    ("code", "detail"),
    [
        ("d.fields['price']", "KeyError in shop_rules.py, line 4: 'price'"),
        ("raise SystemExit", "SystemExit in shop_rules.py, line 4"),
        ("result = 'jam'", "it is a str, not the document or None"),
        ("d.keywords = 'jam'", "Expected `array`, got `str` - at `$.keywords`"),
        ("d.fields['a'] = {}", "got `object`"),
        ("d.fields['site'] = 'a'", "'site' is a built-in filter"),
        ("d.language = 'English'", "not an ISO 639-1 code"),
        ("import os; os._exit(3)", "its process ended: exit status 3"),
    ],
)
def test_a_failure_tells_its_cause(run, code, detail):
    with pytest.raises(Rejected) as raised:
        run(code)
    assert raised.value.reason is Reason.TRANSFORM_FAILED
    assert detail in raised.value.detail


def test_it_has_the_environment_and_the_log_and_a_time_limit(project, monkeypatch, capfd):
    monkeypatch.setenv("SHOP", "harbour")
    code = "import os, time; print(os.environ['SHOP']); time.sleep(600)"
    with Transform(site_with(project, "shop_rules:run", parser_timeout=1)) as transform:  # noqa: SIM117
        with pytest.raises(Rejected, match="longer than parser_timeout"):
            transform.apply(CrawledDocument(Document(content_type="text/plain", file_type="txt", title=code), URL))
    assert capfd.readouterr() == ("", "harbour\n")


@pytest.mark.parametrize("place", ["", "include", "dags"])
@pytest.mark.parametrize("path", ["shop_rules.run", "include.shop_rules:run", "shop.rules.run"])
def test_its_module_is_found_from_the_sites_file(project, place, path):
    assert list(site_with(project / place, path).transform.sources().values()) == [RUNS_THE_TITLE.encode()]


def test_it_is_found_in_airflow_s_home_and_inherited_from_the_defaults(project, tmp_path, monkeypatch):
    monkeypatch.setenv("AIRFLOW_HOME", str(project))
    (tmp_path / "sites.yaml").write_text("defaults: {transform: shop.rules.run}")
    site = read_sites_file(tmp_path / "sites.yaml").site_or_default("articles")
    assert site.transform.folder == tmp_path
    with Transform(site) as transform:
        assert (
            transform.apply(
                CrawledDocument(Document(content_type="", file_type="", title="d.title = 'Jam'"), URL)
            ).document.title
            == "Jam"
        )


@pytest.mark.parametrize(
    ("path", "message"), [("nowhere.run", "No module named 'nowhere'"), ("shop_rules.__name__", "not a function")]
)
def test_a_wrong_name_is_a_settings_error(project, path, message):
    with Transform(site_with(project, path)) as transform, pytest.raises(UsageError, match=message):
        transform.check()


def test_the_example_in_the_docs(tmp_path):
    docs = (Path(__file__).parents[2] / "docs/customising.md").read_text()
    (tmp_path / "rules.py").write_text(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1])
    page = Document(content_type="text/html", file_type="html", title="Jam | Example shop", stored_content="Acme Ltd")
    with Transform(site_with(tmp_path, "rules.tidy")) as transform:
        document = transform.apply(CrawledDocument(page, URL)).document
    assert (document.title, document.content, document.fields) == ("Jam", "Acme", {"length": "short"})


@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ("pass", ["Ann Lee", "Our cook", "Contact"]),
        ("d.content = d.content[:3]", ["Our cook", "Contact"]),
        ("d.margins = [line for line in d.margins if 'cook' not in line]", ["Ann Lee", "Contact"]),
    ],
)
def test_what_is_taken_out_is_not_found_by_the_text_of_a_link(project, code, kept):
    page = Document(content_type="", file_type="", title=code, sections=[Section("Ann Lee")])
    page.margins = ["Contact"]
    with Transform(site_with(project, "shop_rules.run")) as transform:
        result = transform.apply(CrawledDocument(page, URL, link_texts=["Ann Lee", "Our cook", "Contact"]))
    assert (result.link_texts, result.document.margins) == (kept, ["Contact"])
