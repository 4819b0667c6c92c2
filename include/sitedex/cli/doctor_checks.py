"""The checks of `sitedex doctor`. Each returns what it found, or raises an error that says what to do."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from sqlalchemy import Engine

from sitedex.cli.connections import airflows_database_url, filesystem_for, login_for
from sitedex.cli.database import database_url
from sitedex.cli.left_behind import advice_on_sites_left_behind
from sitedex.config import EmbeddingSettings, Site
from sitedex.errors import UsageError
from sitedex.fetch.http.tickets import TicketKeeper
from sitedex.fetch.sources.browser.installation import try_chromium
from sitedex.fetch.trial import Trial
from sitedex.index.embedders.base import EmbeddingError, Patience
from sitedex.index.embedders.choice import embedder_for
from sitedex.inputs import environment
from sitedex.inputs.buckets import Bucket
from sitedex.inputs.folders import LocalFolder
from sitedex.installation.pgvector import check_pgvector
from sitedex.installation.privileges import check_privileges
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.orchestration import preflight
from sitedex.reasons import Reason, Rejected
from sitedex.store import upgrade as schema
from sitedex.store.database import DatabaseUnreachable, connect, disposing
from sitedex.store.state.stemmers import sites_with_outdated_stems

Check = Callable[[], str]

_REMEDIES = {
    Reason.ROBOTS_DISALLOWED: "ask the site's owner to allow it, or set respect_robots to false if the site is yours",
    Reason.ROBOTS_UNREACHABLE: "try again later, or ask the site's owner",
    Reason.OUT_OF_SCOPE: "if the site has moved, use that address as its start URL",
    Reason.LOGIN_FAILED: "mend the login first",
    Reason.LOGIN_PAGE: "check the password, and that the account may read this page",
    Reason.PRIVATE_ADDRESS: "name the network of the redirect's target in allowed_networks",
    Reason.TLS_ERROR: "if a private authority signed its certificate, name that one in ca_bundle",
    Reason.CONNECTION_ERROR: "check the host's name, the firewall, and whether this machine needs a proxy",
    Reason.TIMEOUT: "check the firewall, or raise request_timeout",
    Reason.HTTP_ERROR: "for 401 or 403 check conn_id, headers and user_agent; else try again later",
}


def libmagic() -> str:
    preflight.check_libmagic()
    return "it loads"


def database(*, asks_airflow: bool) -> str:
    try:
        engine = connect(airflows_database_url() if asks_airflow else database_url())
    except DatabaseUnreachable as error:
        raise UsageError(f"{error}; check the address, the password and the firewall") from None
    with disposing(engine):
        return _describe(engine)


def pgvector(*, asks_airflow: bool) -> str:
    url = airflows_database_url() if asks_airflow else database_url()
    if not (asks_airflow or environment.database_url()):
        PrivateCluster(environment.home()).provide_pgvector()
    with disposing(connect(url)) as engine, engine.connect() as connection:
        return f"version {check_pgvector(connection)}"


def sites_left_behind(path: Path | None, *, asks_airflow: bool) -> dict[str, str]:
    with disposing(connect(airflows_database_url() if asks_airflow else database_url())) as engine:
        with engine.connect() as connection:
            has_schema = schema.revision(connection)
        return advice_on_sites_left_behind(engine, path) if has_schema else {}


def site_checks(site: Site) -> Iterator[tuple[str, Check]]:
    if site.embeddings:
        yield f"model {site.embeddings.model}", partial(_model, site.embeddings, Patience(site.request_timeout))
    if site.web_conn_id:
        yield f"Connection {site.web_conn_id}", partial(_connection, site.web_conn_id)
    trial = Trial(site, login_for, filesystem_for)
    if trial.keeper:
        yield "login", partial(_login, trial.keeper)
    for path in site.on_failure:
        yield f"callback {path}", partial(_importable, preflight.imported_callback, path)
    if site.transform:
        yield f"transform {site.transform.path}", partial(_importable, preflight.check_transform, site)
    if site.ocr:
        yield "ocr", partial(_ocr, site)
    if site.renders:
        yield "render", try_chromium
    for folder in site.folders:
        yield _folder_check(folder, site)
    for url in site.web_start_urls:
        yield url.partition("?")[0], partial(_start_url, trial, url)


def _describe(engine: Engine) -> str:
    with engine.connect() as connection:
        check_privileges(connection)
        revision = schema.revision(connection)
        outdated = sites_with_outdated_stems(connection) if revision else []
    is_current = revision == schema.LATEST
    if not (is_current or environment.auto_migrate()):
        raise UsageError("its schema is older than this sitedex: run `sitedex db migrate`")
    if outdated:
        raise UsageError(
            "another version of PostgreSQL or of sitedex made some documents' word stems, so searches may miss them: "
            f"run `sitedex reindex {' '.join(f'--site {name}' for name in outdated)}`, which fetches nothing"
        )
    version = ".".join(map(str, engine.dialect.server_version_info or ()))
    state = "the schema is up to date" if is_current else "the first run will migrate the schema"
    return f"PostgreSQL {version}, with the privileges and extensions needed; {state}"


def _connection(conn_id: str) -> str:
    login_for(conn_id).headers()
    return "it holds credentials"


def _model(settings: EmbeddingSettings, patience: Patience) -> str:
    try:
        [vector] = embedder_for(settings, login_for, patience).embed(["test"])
    except EmbeddingError as error:
        raise UsageError(str(error)) from None
    return f"it gives vectors of {len(vector or ())} numbers"


def _login(keeper: TicketKeeper) -> str:
    try:
        keeper.ticket()
    except Rejected:
        raise UsageError(keeper.failure) from None
    return "it was accepted"


def _importable(check: Callable[..., object], subject: object) -> str:
    check(subject)
    return "it can be imported"


def _ocr(site: Site) -> str:
    preflight.check_ocr(site)
    return f"Tesseract has {', '.join(site.ocr)}"


def _folder_check(folder: LocalFolder | Bucket, site: Site) -> tuple[str, Check]:
    if isinstance(folder, Bucket):
        return folder.own_url, partial(_bucket, folder, site)
    return str(folder.path), partial(_folder, folder)


def _folder(folder: LocalFolder) -> str:
    if not folder.is_available():
        raise UsageError("it is missing, empty or unreadable: mount it on every worker, or mend start_urls")
    return "it can be read"


def _bucket(bucket: Bucket, site: Site) -> str:
    from sitedex.object_storage.reader import BucketReader

    if outage := BucketReader(bucket, site.model_copy(update={"fetch_retries": 0}), filesystem_for).outage():
        raise UsageError(f"it cannot be listed ({outage}): check start_urls, and the Connection's address and keys")
    return "it can be listed"


def _start_url(trial: Trial, url: str) -> str:
    try:
        trial.probe(url)
    except Rejected as rejection:
        remedy = _REMEDIES.get(rejection.reason, "mend start_urls")
        raise UsageError(f"{rejection.reason.explain(None, rejection.detail)}: {remedy}") from None
    return "it answers"
