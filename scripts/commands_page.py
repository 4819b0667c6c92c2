"""Prints docs/commands.md from the command line's own help. `make docs` saves it."""

import re
from collections.abc import Iterator
from itertools import starmap

import typer
from typer.core import TyperGroup

from sitedex.cli.main import app

INTRODUCTION = """\
# Commands

`sitedex COMMAND --help` gives the same text, from which `make docs` writes this page. `sitedex --version` prints the
version. The exit status is 0 for success, 1 for a failure, and 2 for a wrong call or setting.
"""


def commands_in(group: TyperGroup, parent: typer.Context) -> Iterator[typer.Context]:
    for name, command in group.commands.items():
        context = typer.Context(command, parent, name)
        if isinstance(command, TyperGroup):
            yield from commands_in(command, context)
        else:
            yield context


def as_markdown(help_text: str) -> str:
    """On one line, with options as code and with no other markup."""
    text = re.sub(r"([|<*])", r"\\\1", " ".join(help_text.split()))
    return re.sub(r"(?<![\w`-])--[a-z][a-z-]*", r"`\g<0>`", text)


def overview_row(context: typer.Context) -> str:
    name = context.command_path.removeprefix("sitedex ")
    first_sentence = as_markdown(context.command.help or "").split(". ")[0].removesuffix(".")
    return f"| [`{name}`](#{context.command_path.replace(' ', '-')}) | {first_sentence} |"


def parameter_row(name: str, help_text: str) -> str:
    name = re.sub(r"^([A-Z]\S*) <.*", r"\1", name)  # An argument's Python type tells a user nothing.
    name = name.replace("|", r"\|")
    help_text = re.sub(r"x>=(\d+)", r"at least \1", re.sub(r"(\d+)<=x<=(\d+)", r"from \1 to \2", help_text))
    return f"| `{name}` | {as_markdown(help_text)} |"


def section(context: typer.Context) -> str:
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    lines = [f"## `{context.command_path}`", "", as_markdown(command.help or ""), "", f"    {usage}"]
    if records := [record for parameter in command.params if (record := parameter.get_help_record(context))]:
        lines += ["", "| Argument or option | Meaning |", "|---|---|"]
        lines += starmap(parameter_row, records)
    return "\n".join(lines)


def page() -> str:
    root = typer.main.get_group(app)
    commands = list(commands_in(root, typer.Context(root, info_name="sitedex")))
    overview = "\n".join(["| Command | Does |", "|---|---|", *map(overview_row, commands)])
    return "\n\n".join([INTRODUCTION.strip(), overview, *map(section, commands)]) + "\n"


if __name__ == "__main__":
    print(page(), end="")
