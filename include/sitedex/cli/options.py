"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Config = Annotated[
    Path | None,
    typer.Option(
        "--config", metavar="FILE", help="The sites file. Default: SITEDEX_CONFIG, or sites.yaml in . or include/."
    ),
]
Direct = Annotated[bool, typer.Option("--direct", help="Run the same stages without Airflow, which starts sooner.")]
Verbose = Annotated[
    int,
    typer.Option(
        "--verbose", "-v", count=True, show_default=False, help="Show each stage's counts; twice, Airflow's log."
    ),
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show errors only.")]
AllowDeletions = Annotated[
    bool, typer.Option("--allow-deletions", help="Approve, this once, what the deletion brake held back.")
]
