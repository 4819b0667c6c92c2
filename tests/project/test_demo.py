import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from demo import tour


def run_tour(database_url, *arguments):
    done = subprocess.run(
        [sys.executable, tour.__file__, *arguments],
        env=os.environ | {"SITEDEX_DATABASE_URL": database_url},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.heavy
def test_the_demo_site_is_crawled_through_the_dag_and_searched(database_url, engine):
    _, _, after_search = run_tour(database_url).partition("sitedex search 'tidal energy'")
    assert "Tidal energy from an old pond" in after_search
    assert "Try next" in after_search
    assert "sitedex serve --site " in after_search.splitlines()[-1]
    with engine.connect() as connection:
        urls = connection.exec_driver_sql("select url, status, reason from sitedex.urls").all()
        languages = connection.exec_driver_sql("select language, count(*) from sitedex.documents group by 1").all()
        dags = connection.exec_driver_sql("select distinct dag_id from sitedex.lineage").scalars().all()
    outcomes = {urlsplit(url).path: (status, reason) for url, status, reason in urls}
    assert outcomes["/volunteers/rota.html"] == ("skipped", "robots_disallowed")
    assert outcomes["/print/ticket.html"] == ("skipped", "noindex")
    assert outcomes["/recipes/samphire-scones.html"][1] == "not_found"
    assert outcomes["/wildlife"][0] == "redirected"
    assert dict(languages) == {"en": 13, "fr": 1}
    assert dags == ["sitedex_crawl_adhoc"]


def test_the_demo_site_moves_when_its_port_is_taken():
    with tour.demo_site() as first, tour.demo_site() as second:
        assert first != second


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Ebbwick Tide Mill", "Ebbwick Tide"),
        ('The --verbose "option" of a tool', "verbose option"),
        ("Docs | Docs | ****", "Docs"),
        ("潮汐水车", "潮汐水车"),
        ("\x1b[31mAlarming Home", "Home"),
    ],
)
def test_search_words_come_from_a_title(title, words):
    assert tour.search_words(title) == words
