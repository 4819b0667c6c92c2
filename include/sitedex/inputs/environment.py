"""The environment variables that sitedex reads."""

import os
from pathlib import Path

from platformdirs import user_data_path

DATABASE_URL = "SITEDEX_DATABASE_URL"
HOME = "SITEDEX_HOME"
CONFIG = "SITEDEX_CONFIG"
AUTO_MIGRATE = "SITEDEX_AUTO_MIGRATE"
SERVE_TOKEN = "SITEDEX_SERVE_TOKEN"


def database_url() -> str | None:
    return os.environ.get(DATABASE_URL) or None


def home() -> Path:
    return Path(os.environ.get(HOME) or user_data_path("sitedex")).expanduser().resolve()


def config_path() -> Path | None:
    return Path(path).expanduser() if (path := os.environ.get(CONFIG)) else None


def auto_migrate() -> bool:
    return os.environ.get(AUTO_MIGRATE, "").strip().lower() not in {"0", "false", "no", "off"}


def serve_token() -> str | None:
    return os.environ.get(SERVE_TOKEN, "").strip() or None
