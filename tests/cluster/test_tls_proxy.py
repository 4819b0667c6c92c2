"""The proxy of docs/deployment.md, with its settings, before the services of the compose file."""

import socket

import lxml.html
import pytest
import requests
import trustme

from tests.support.command import wait_for, write_sites
from tests.support.deployment import example
from tests.support.pages import free_port

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate server.pem;
        ssl_certificate_key server.pem;
        proxy_bind {source};
        {location}
    }}
}}
"""
# As under Docker, the proxy does not come from 127.0.0.1, which Airflow trusts unasked.
PROXY_SOURCE = "127.0.0.2"


@pytest.fixture
def authority(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    return tmp_path / "ca.pem"


@pytest.fixture
def proxy(celery, authority, tmp_path):
    """Its origin."""

    def listens():
        celery.assert_running()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    port = free_port()
    location = example("proxy_pass").replace(":8080", f":{celery.api_port}")
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, source=PROXY_SOURCE, location=location))
    celery.launch("nginx", ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    wait_for(listens)
    return f"https://127.0.0.1:{port}"


@pytest.fixture
def browser(authority):
    with requests.Session() as session:
        session.trust_env = False
        session.verify = str(authority)
        yield session


def test_a_user_logs_in_and_finds_what_a_worker_crawled(celery, proxy, browser, index, website, tmp_path):
    website.add("/", "Marmalade.", title="Preserves")
    sites_file = write_sites(tmp_path, index.settings | {"schedule": "@once"})
    celery.start(sites_file, example("BASE_PATH=").replace("https://example.org", proxy), ["worker"])
    base = f"{proxy}/airflow/"

    assert browser.get(f"{base}sitedex/search?q=marmalade", allow_redirects=False).status_code == 401
    login = browser.get(f"{base}api/v2/auth/login")
    [form] = lxml.html.fromstring(login.text).xpath("//form[@name='login']")
    home = browser.post(
        login.url,
        data=dict(form.fields) | {"username": "admin", "password": celery.dotenv["ADMIN_PASSWORD"]},
        headers={"Referer": login.url},
    )
    assert (home.status_code, home.url) == (200, base)
    assert [step.url for step in login.history + home.history if not step.url.startswith(base)] == []
    cookies = {cookie.name: (cookie.secure, cookie.path) for cookie in browser.cookies}
    assert cookies == {"_token": (True, "/airflow/"), "session": (True, "/airflow/")}

    ending = "select state from dag_run where dag_id = 'sitedex_site_test' and end_date is not null"
    assert wait_for(lambda: celery.airflow_sql(ending)) == [("success",)]
    assert "Preserves" in browser.get(f"{base}sitedex/search?q=marmalade").text
    assert "InsecureKeyLength" not in (tmp_path / "api-server.log").read_text()
    assert celery.leaks() == []
