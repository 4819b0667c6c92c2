"""sitedex doctor"""

from typing import TYPE_CHECKING, Annotated

import typer

from sitedex.cli.options import Config
from sitedex.errors import UsageError

if TYPE_CHECKING:
    from sitedex.cli.doctor_checks import Check


def doctor(
    config: Config = None,
    airflow: Annotated[
        bool, typer.Option("--airflow", help="Take the database and Connections from this machine's own Airflow.")
    ] = False,
) -> None:
    """Check libmagic, the database, Connections and start URLs, and say how to mend what is wrong."""
    from sitedex.cli import doctor_checks
    from sitedex.cli.connections import choose_airflow
    from sitedex.cli.console import counted
    from sitedex.cli.failures import WRONG_CALL
    from sitedex.config import Site
    from sitedex.inputs.sites_file import locate_sites_file, parse_sites_file

    choose_airflow(is_the_users_own=airflow)
    path = config or locate_sites_file()
    sites: dict[str, Site] = {}

    def sites_file() -> str:
        parsed = parse_sites_file(path)
        sites.update(parsed.sites)
        if parsed.mistakes:
            raise UsageError("; ".join(parsed.mistakes))
        return f"{path} has {counted(len(sites), 'site')}" if path else "there is none, so no site is checked"

    passed = [
        _passes("libmagic", doctor_checks.libmagic),
        has_database := _passes("database", lambda: doctor_checks.database(asks_airflow=airflow)),
        _passes("sites file", sites_file),
    ]
    if has_database:
        for name, advice in doctor_checks.sites_left_behind(path, asks_airflow=airflow).items():
            _show("warn", "yellow", name, advice)
    if has_database and any(site.embeddings for site in sites.values()):
        passed.append(_passes("pgvector", lambda: doctor_checks.pgvector(asks_airflow=airflow)))
    for name, site in sites.items():
        passed += [_passes(f"{name}: {subject}", check) for subject, check in doctor_checks.site_checks(site)]
    raise typer.Exit(0 if all(passed) else WRONG_CALL)


def _passes(subject: str, check: "Check") -> bool:
    try:
        _show("ok", "green", subject, check())
    except UsageError as error:
        _show("FAIL", "red", subject, str(error))
        return False
    return True


def _show(verdict: str, style: str, subject: str, finding: str) -> None:
    from rich.text import Text

    from sitedex.cli.console import plain, results

    results.print(Text.assemble((f"{verdict:6}", style), plain(f"{subject} - {finding}")))
