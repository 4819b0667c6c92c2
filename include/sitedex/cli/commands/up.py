"""sitedex up"""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from sitedex.cli.options import Config

_NO_SITES_FILE = """\
There is no sites file, so no site has a DAG of its own yet. Save these lines as sites.yaml, and start again:

  sites:
    - name: example
      start_urls: [https://example.org/]
      schedule: "0 3 * * *"
"""


def up(
    config: Config = None,
    port: Annotated[
        int, typer.Option(min=1, max=65535, metavar="PORT", help="The port of the UI, on 127.0.0.1.")
    ] = 8080,
) -> None:
    """Run Airflow on this machine, with its UI and its schedules, until Ctrl-C."""
    from sitedex.cli.console import complain, messages, results, set_verbosity
    from sitedex.cli.database import database_url, prepare_for_embeddings
    from sitedex.inputs.sites_file import locate_sites_file, read_sites_file
    from sitedex.local.airflow.api import USER, password, passwords_file
    from sitedex.local.airflow.home import airflow_environment
    from sitedex.local.airflow.lock import Server
    from sitedex.local.airflow.services import running_services
    from sitedex.store.upgrade import open_database

    set_verbosity(0, quiet=False)
    config = config or locate_sites_file()
    sites_file = read_sites_file(config)
    for mistake in sites_file.mistakes:  # Later mistakes show in the UI.
        complain(mistake)
    if config is None:
        messages.print(_NO_SITES_FILE)
    url = database_url()
    open_database(url).dispose()
    prepare_for_embeddings([sites_file.defaults, *sites_file.sites.values()])
    server = Server.of(port, config, url)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), running_services(server, airflow_environment(url, config)) as services:
        messages.print("Starting Airflow …")
        services.wait_until_ready()
        # Output to a file or a journal is a log, so it must not hold the password.
        secret = f"the password {password()}" if results.is_terminal else f"the password in {passwords_file()}"
        results.print(f"Airflow is ready at {server.address}\nLog in as {USER}, with {secret}")
        messages.print("Ctrl-C stops it.")
        services.wait()
    messages.print("Airflow has stopped. The database stays up until `sitedex db stop`.")
