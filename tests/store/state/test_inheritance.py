import os
from pathlib import Path

import pytest
import yaml

from sitedex.errors import UsageError
from sitedex.inputs.sites_file import read_sites_file
from sitedex.inputs.topics import Topic
from sitedex.job import Addition, Job, JobKind, topic_job
from sitedex.store.database import connect
from sitedex.store.state.runs import Context, open_run
from sitedex.store.upgrade import migrate
from tests.releases import sites
from tests.support.postgres import execute, run_script

URL = "https://example.org/"  # Runs are only opened here, so nothing is requested.
ADD = Job(site="articles", kind=JobKind.ADD, additions=(Addition(URL),))
EMBEDDINGS = {"url": "http://127.0.0.1:1/v1", "model": "small"}


@pytest.fixture
def file(tmp_path):
    def file(name, **defaults):
        (tmp_path / name).write_text(yaml.safe_dump({"defaults": defaults}))
        return tmp_path / name

    return file


def start(engine, job, path):
    sites_file = read_sites_file(path)
    return open_run(Context(engine, lambda job: job.settings(sites_file), {}.get), job)


@pytest.mark.parametrize(
    ("job", "name", "value"),
    [
        (ADD, "embeddings", EMBEDDINGS),
        (Job(site="articles", kind=JobKind.REINDEX), "transform", "rules.redact"),
        (Job(site="articles", start_urls=(URL,)), "clean", {"extra_swear_words": ["blasted"]}),
        (topic_job(Topic("pears"), [URL]), "extract", {"remove_selectors": [".private"]}),
    ],
)
def test_no_kind_of_run_loses_a_setting_with_its_file(engine, file, job, name, value):
    first = file("sites.yaml", **{name: value})
    start(engine, job if job.topic else ADD, first)
    for path in (None, Path(os.devnull), file("other.yaml", delay=0)):
        with pytest.raises(UsageError, match=f"took {name} from `defaults` in {first}"):
            start(engine, job, path)
    assert getattr(start(engine, job, file("copy.yaml", **{name: value})).site, name)


@pytest.mark.parametrize(("name", "defaults"), [("sites.yaml", {}), ("other.yaml", {"embeddings": None})])
def test_a_setting_can_be_given_up(engine, file, name, defaults):
    start(engine, ADD, file("sites.yaml", embeddings=EMBEDDINGS))
    assert not start(engine, ADD, file(name, **defaults)).site.embeddings
    assert not start(engine, ADD, None).site.embeddings


def test_the_pace_and_built_in_values_need_no_file(engine, file):
    start(engine, ADD, file("sites.yaml", delay=3, embeddings=False, clean={"numbers": True}))
    assert start(engine, ADD, None).site.delay == 0.25


@pytest.mark.parametrize("release", ["80639a1", "d471a9c"])
def test_an_upgrade_tells_from_the_documents_which_sites_had_settings(empty_database_url, file, release):
    if not execute(empty_database_url, f"select to_regrole('{sites.READER}')")[0][0]:
        execute(empty_database_url, f"create role {sites.READER}")
    run_script(empty_database_url, Path(sites.__file__).with_name(f"{release}.sql").read_text("utf-8"))
    execute(empty_database_url, "update sitedex.site set is_configured = false")
    engine = connect(empty_database_url)
    migrate(engine)
    orchard, office = (Job(site=name, kind=JobKind.REINDEX) for name in ("orchard", "office"))

    with pytest.raises(UsageError, match="took cleaning rules from `defaults` in a sites file"):
        start(engine, orchard, None)
    assert start(engine, orchard, file("sites.yaml")).site.name == "orchard"
    assert start(engine, office, None).site.name == "office"
    engine.dispose()
