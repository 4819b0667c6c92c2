"""sitedex db"""

from typing import Annotated

import typer

app = typer.Typer(help="Manage the database.", no_args_is_help=True)


@app.command()
def url() -> None:
    """Print the database's URL, after starting and migrating it if need be."""
    from sitedex.cli.database import database, database_url

    database()
    print(database_url())


@app.command()
def stop() -> None:
    """Stop the private database."""
    from sitedex.cli.console import messages
    from sitedex.inputs import environment
    from sitedex.local.postgres.cluster import PrivateCluster

    was_running = PrivateCluster(environment.home()).stop()
    messages.print("The private database has stopped." if was_running else "The private database was not running.")


@app.command()
def migrate(
    sql: Annotated[bool, typer.Option("--sql", help="Print the SQL instead of running it.")] = False,
) -> None:
    """Bring the schema up to date."""
    from sitedex.cli.console import messages
    from sitedex.cli.database import database_url
    from sitedex.store import upgrade as schema
    from sitedex.store.database import connect

    engine = connect(database_url())
    if sql:
        with engine.connect() as connection:
            print(schema.migration_script(schema.revision(connection)))
    else:
        schema.migrate(engine)
        messages.print(f"The schema is up to date ({schema.LATEST}).")


@app.command()
def grant(
    role: Annotated[str, typer.Argument(metavar="ROLE", help="An existing database role.")],
    sites: Annotated[
        list[str] | None, typer.Option("--site", metavar="NAME", help="Repeat it for more. Default: every site.")
    ] = None,
) -> None:
    """Let a role search and read these sites' documents, and nothing else. It replaces the role's last grant."""
    from sitedex.admin import grants
    from sitedex.cli.console import messages
    from sitedex.cli.database import database

    missing = grants.grant(database(), role, sites or [])
    messages.print(f"The role {role} may now search {', '.join(sites) if sites else 'every site'}.")
    for site in missing:
        messages.print(
            f"warning: the database has no site {site!r}. The grant will hold for any site that gets that name.",
            style="yellow",
        )


@app.command()
def revoke(role: Annotated[str, typer.Argument(metavar="ROLE", help="A role that `db grant` has let in.")]) -> None:
    """Take back a role's grant."""
    from sitedex.admin import grants
    from sitedex.cli.console import messages
    from sitedex.cli.database import database

    still_reads = grants.revoke(database(), role)
    messages.print(f"The grant of the role {role} is taken back.")
    if still_reads:
        messages.print(f"warning: {role} can still read documents, through a role that it belongs to.", style="yellow")
