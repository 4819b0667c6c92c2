import re

import psycopg

from sitedex.local.postgres.cluster import PrivateCluster
from tests.support.command import Command, write_sites
from tests.support.postgres import execute


def test_a_running_cluster_gains_pgvector_and_keeps_its_data_and_its_sessions(
    pgvector, home, tmp_path, website, embedding_server
):
    cluster = PrivateCluster(home)
    cluster.start()
    website.add("/")
    write_sites(tmp_path, {"name": "docs", "start_urls": [website.url()], "embeddings": embedding_server.settings()})
    with psycopg.connect(cluster.url(), autocommit=True) as session:
        session.execute("create table notes as select 'kept' as note")
        result = Command(tmp_path)("doctor")
        assert re.search(r"ok +pgvector - version 0\.\d+.*ok +docs: model small - .* 32 numbers", result.stdout, re.S)
        session.execute("create extension vector")
    cluster.stop()
    cluster.start()
    assert execute(cluster.url(), "select note, '[1]'::vector <#> '[2]' from notes") == [("kept", -2)]
