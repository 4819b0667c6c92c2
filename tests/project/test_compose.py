"""The documented set-up, and what the compose file makes of it. tests/cluster runs the services."""

import json
import socket
import stat
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from cryptography.fernet import Fernet

from tests.support.deployment import compose_services, example, read_dotenv, set_up
from tests.support.serving import serving

pytestmark = pytest.mark.xdist_group("compose")  # They probe the same ports.
AIRFLOW_SERVICES = ["migrate", "api-server", "scheduler", "dag-processor", "worker"]


def new_dotenv(folder):
    assert set_up(folder).returncode == 0
    return (folder / ".env").read_text()


def host_port(dotenv, service):
    [mapping] = compose_services(read_dotenv(dotenv))[service]["ports"]
    host, port, _ = mapping.split(":")
    assert host == "127.0.0.1"
    return int(port)


@pytest.fixture(scope="module")
def dotenv(tmp_path_factory):
    return new_dotenv(tmp_path_factory.mktemp("checkout"))


@pytest.fixture
def settings(dotenv):
    return compose_services(read_dotenv(dotenv))["api-server"]["environment"]


@pytest.mark.parametrize("key", ["AIRFLOW__API_AUTH__JWT_SECRET", "AIRFLOW__API__SECRET_KEY"])
def test_signing_keys_are_long_enough_for_hs512(settings, key):
    assert len(bytes.fromhex(settings[key])) == 64


def test_the_fernet_key_encrypts(settings):
    fernet = Fernet(settings["AIRFLOW__CORE__FERNET_KEY"])
    assert fernet.decrypt(fernet.encrypt(b"login")) == b"login"


def test_secrets_are_new_private_and_not_printed(dotenv, tmp_path):
    result = set_up(tmp_path)
    variables = read_dotenv((tmp_path / ".env").read_text())
    secrets = {value for name, value in variables.items() if not name.endswith("_PORT")}
    assert len(secrets) == 8
    assert [secret for secret in secrets if secret in dotenv + result.stdout + result.stderr] == []
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


def test_a_second_set_up_keeps_the_secrets(tmp_path):
    first = new_dotenv(tmp_path)
    result = set_up(tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(".env exists")
    assert (tmp_path / ".env").read_text() == first


def test_the_hosts_postgresql_keeps_its_port_even_while_stopped(dotenv):
    assert host_port(dotenv, "postgres") != 5432


@pytest.mark.parametrize("service", ["postgres", "api-server"])
def test_a_port_in_use_is_passed_over(service, tmp_path):
    taken = host_port(new_dotenv(tmp_path / "first"), service)
    with socket.create_server(("127.0.0.1", taken)):
        assert host_port(new_dotenv(tmp_path / "second"), service) != taken


def test_a_dotenv_of_secrets_alone_gets_the_usual_ports_and_no_proxy(dotenv):
    secrets = "\n".join(line for line in dotenv.splitlines() if "_PORT=" not in line)
    assert (host_port(secrets, "postgres"), host_port(secrets, "api-server")) == (5432, 8080)
    settings = compose_services(read_dotenv(secrets))["api-server"]["environment"]
    assert settings["AIRFLOW__CORE__EXECUTION_API_SERVER_URL"] == "http://api-server:8080/execution/"
    assert not settings.keys() & read_dotenv(example("BASE_PATH=")).keys()


@pytest.mark.parametrize("path", ["", "/airflow", "/tools/airflow"])
def test_the_proxy_settings_reach_every_service(dotenv, path):
    services = compose_services(read_dotenv(dotenv + example("BASE_PATH=").replace("/airflow", path)))
    assert "--proxy-headers" in services["api-server"]["command"].split()
    for name in AIRFLOW_SERVICES:
        settings = services[name]["environment"]
        assert settings["AIRFLOW__API__BASE_URL"] == f"https://example.org{path}/"
        assert urlsplit(settings["AIRFLOW__CORE__EXECUTION_API_SERVER_URL"]).path == f"{path}/execution/"
        assert (settings["FORWARDED_ALLOW_IPS"], settings["AIRFLOW__FAB__COOKIE_SECURE"]) == ("*", "true")


def test_the_search_server_is_optional_and_runs_without_airflows_secrets(dotenv, database_url):
    variables = read_dotenv(dotenv + example("SERVE_OPTIONS="))
    service = compose_services(variables)["search"]
    assert service["profiles"] == [variables["COMPOSE_PROFILES"]]
    assert (host_port(dotenv, "search"), list(service["environment"])) == (8000, ["SITEDEX_DATABASE_URL"])
    program, command, *options = *service["entrypoint"], *service["command"].replace("0.0.0.0", "127.0.0.1").split()
    assert (program, command) == ("sitedex", "serve")
    with serving(database_url, *options) as server:
        assert server.get(urlsplit(service["healthcheck"]["test"][-1]).path).status == 200


def test_workers_may_make_the_namespaces_of_chromiums_sandbox_but_no_mounts(dotenv):
    [option] = compose_services(read_dotenv(dotenv))["worker"]["security_opt"]
    profile = json.loads((Path(__file__).parents[2] / option.removeprefix("seccomp=")).read_text())
    forbidden = {name for rule in profile["syscalls"] for name in rule["names"]}
    assert profile["defaultAction"] == "SCMP_ACT_ALLOW"
    assert forbidden.isdisjoint({"clone", "setns", "unshare", "chroot", "seccomp"})
    assert forbidden >= {"mount", "bpf", "keyctl", "io_uring_setup"}
