"""Reads the compose file as Compose would, and the examples of docs/deployment.md and docs/backup.md."""

import re
import shutil
import subprocess
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
_VARIABLE = re.compile(r"\$(?:\$|\{(?P<name>\w+)(?::-(?P<default>[^}]*)|(?P<required>:\?[^}]*))?\})")


def example(containing):
    """The one code block that has these words."""
    pages = "".join((ROOT / "docs" / name).read_text() for name in ("deployment.md", "backup.md"))
    blocks = re.findall(r"```\w+\n(.*?)```", pages, re.DOTALL)
    [block] = [block for block in blocks if containing in block]
    return block


def set_up(folder):
    """Runs the documented step that writes .env, with `folder` for the checkout."""
    shutil.copytree(ROOT / "scripts", folder / "scripts", dirs_exist_ok=True)
    command = example("docker compose up --build").partition("docker compose")[0]
    return subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)


def read_dotenv(text):
    variables = {}
    for line in text.splitlines():
        name, _, value = line.partition("=")
        variables[name] = _interpolated(value, variables)
    return variables


def compose_services(variables):
    services = _interpolated(yaml.safe_load((ROOT / "docker-compose.yaml").read_text())["services"], variables)
    for service in services.values():
        service["environment"] = {
            name: variables[name] if value is None else value
            for name, value in service["environment"].items()
            if value is not None or name in variables
        }
    return services


def _interpolated(node, variables):
    def value(match):
        if not match["name"]:
            return "$"
        found = variables.get(match["name"])
        assert found or not match["required"], f".env lacks {match['name']}"
        return found or match["default"] or ""

    if isinstance(node, dict):
        return {key: _interpolated(child, variables) for key, child in node.items()}
    if isinstance(node, list):
        return [_interpolated(child, variables) for child in node]
    return _VARIABLE.sub(value, node) if isinstance(node, str) else node
