"""Reaches a database without sitedex, as its administrator would."""

import os
import re
import subprocess

import psycopg

from sitedex.local.postgres.account import Account
from sitedex.local.postgres.binaries import find_binaries


def execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def clients_folder():
    return find_binaries(Account(os.geteuid(), os.getegid()))


def run_client(program, *arguments, script=None):
    return subprocess.check_output([clients_folder() / program, *arguments], input=script, encoding="utf-8")


def run_script(url, script):
    run_client("psql", "-Xq", "--set=ON_ERROR_STOP=1", url, script=script)


def schema_of(url, *options):
    """Each object's definition, sorted, since pg_dump's own order depends on which was made first."""
    # Newer versions of pg_dump put a random key in each dump.
    script = re.sub(r"(?m)^\\(un)?restrict .*$", "", run_client("pg_dump", "--schema-only", *options, url))
    script = re.sub(r"(?m)^SET .*$", "", script)
    return sorted(part.strip() for part in script.split("\n--\n-- Name: "))
