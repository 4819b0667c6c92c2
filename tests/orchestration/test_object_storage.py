"""A store through its Airflow Connection, in each way that a user can reach it."""

import json

from tests.support.command import write_sites
from tests.support.stores import AZURE_KEY, PASSWORD


def add_site(sitedex, store):
    store.put("docs/Maß #2.txt", "Twelve jars of marmalade.")
    start_url = f"{store.scheme}://{store.name}/docs/"
    write_sites(sitedex.folder, {"name": "test", "start_urls": [start_url], "conn_id": "store"})
    sitedex.environment["AIRFLOW_CONN_STORE"] = store.connection()
    return f"{start_url}Ma%C3%9F%20%232.txt"


def test_the_dag_reads_s3_and_logs_no_key(sitedex, index, minio):
    url = add_site(sitedex, minio)

    result = sitedex("crawl", "-vv")

    assert (result.returncode, index.find("marmalade")) == (0, {url}), result.stderr
    assert index.lineage(url)[-1].task_id == "load"
    assert PASSWORD not in result.stdout + result.stderr + index.everything_stored()


def test_direct_and_preview_read_azure(sitedex, index, azurite):
    url = add_site(sitedex, azurite)

    result = sitedex("crawl", "--direct", "-vv")
    preview = json.loads(sitedex("preview", f"abfs://{azurite.name}/docs/Maß #2.txt", "--format", "json").stdout)

    assert (result.returncode, index.find("marmalade")) == (0, {url}), result.stderr
    assert (preview["url"], preview["content"]) == (url, "Twelve jars of marmalade.")
    assert AZURE_KEY not in result.stdout + result.stderr + index.everything_stored()


def test_the_command_line_names_a_store_with_the_keys_of_its_environment(sitedex, index, minio):
    minio.put("menu.txt", "Lunch is porridge.")
    url = f"s3://{minio.name}/menu.txt"

    result = sitedex("crawl", f"s3://{minio.name}", **minio.environment())
    assert (result.returncode, index.find("porridge")) == (0, {url}), result.stderr
    sitedex.in_process("remove", url)
    assert index.find("porridge") == set()


def test_doctor_tells_what_a_store_lacks(sitedex, minio):
    minio.put("docs/menu.txt", "Lunch is porridge.")
    sites = [
        {"name": "right", "start_urls": f"s3://{minio.name}/docs/", "conn_id": "store"},
        {"name": "refused", "start_urls": f"s3://{minio.name}/docs/", "conn_id": "wrong"},
        {"name": "unknown", "start_urls": f"s3://{minio.name}/docs/", "conn_id": "absent"},
        {"name": "google", "start_urls": "gs://drive/", "conn_id": "store"},  # The tests do not install its provider.
    ]
    write_sites(sitedex.folder, *sites)
    connections = {"AIRFLOW_CONN_STORE": minio.connection(), "AIRFLOW_CONN_WRONG": minio.connection("another key")}

    result = sitedex("doctor", COLUMNS="300", **connections)

    right, refused, unknown, google = (line for line in result.stdout.splitlines() if "://" in line)
    assert "it can be listed" in right
    assert "HTTP 403 SignatureDoesNotMatch" in refused
    assert "there is no Airflow Connection 'absent'" in unknown
    assert "needs apache-airflow-providers-google: run `pip install 'sitedex[gcs]'`" in google
