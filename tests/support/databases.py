"""The tests' databases.

A new database costs more than most tests do: its files are copied, and each new session reads the catalogue and
compiles the functions again. So one database and its sessions serve test after test, and are emptied in between.
"""

from contextlib import ExitStack, contextmanager
from uuid import uuid4

import psycopg
from psycopg.sql import SQL, Identifier

from sitedex.store.database import connect

_TABLES = """
    select relnamespace::regnamespace || '.' || relname from pg_class
    where relnamespace = %s::regnamespace and relkind = 'r'
"""
_CATALOGUES = _TABLES + " and not relisshared and relname <> 'pg_statistic'"
_OWN_SETTINGS = ["pg_database where datname = current_database()", "pg_db_role_setting"]
_COUNTER = "sitedex.change_counter"  # Of the rows that a new database has, only this one changes in most tests.
_RESET_SESSION = """
    close all; reset session authorization; reset all; unlisten *; discard temp; discard sequences;
    select pg_advisory_unlock_all(), pg_stat_force_next_flush()
"""
_END_OTHER_SESSIONS = """
    select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid() and pid <> all (%s::integer[])
"""
# The planner takes a table that was never analysed to have ten pages, unless it has more.
_WOULD_CHANGE_PLANS = """
    select from pg_class where oid = any (%s::regclass[])
        and (reltuples >= 0 or pg_relation_size(oid) >= 10 * current_setting('block_size')::integer)
"""


@contextmanager
def new_database(cluster, template):
    name = f"test_{uuid4().hex}"
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as admin:
        create = SQL("create database {} template {} strategy file_copy")
        admin.execute(create.format(Identifier(name), Identifier(template)))
        yield name
        admin.execute(SQL("drop database {} with (force)").format(Identifier(name)))


class ReusedDatabase:
    """A copy of the template. It is replaced after a test that changed more than rows, such as a grant or a view."""

    def __init__(self, cluster, template):
        self._cluster, self._template = cluster, template
        self._resources = ExitStack()
        self.url = self.engine = None

    @contextmanager
    def lent(self):
        if not self.url:
            self._create()
        is_as_new = False
        try:
            yield self.url
            is_as_new = self._restore()
        finally:
            if not is_as_new:
                self.close()

    def close(self):
        self.url = self.engine = None
        self._resources.close()

    def _create(self):
        self.url = self._cluster.url(self._resources.enter_context(new_database(self._cluster, self._template)))
        self.engine = connect(self.url)
        self._resources.callback(self.engine.dispose)
        self.engine.pool._pool.use_lifo = True  # As with a new engine, calls in turn get one session.
        self._admin = self._resources.enter_context(psycopg.connect(self.url, autocommit=True))
        self._admin.execute("set session_replication_role = replica")  # No trigger fires, not even a foreign key's.
        tables = self._column(_TABLES, "sitedex")
        self._empty = [table for table in tables if not self._column(f"select true from {table} limit 1")]
        fixed = {*self._column(_CATALOGUES, "pg_catalog"), *_OWN_SETTINGS, *tables} - {*self._empty, _COUNTER}
        # Whatever adds, changes or deletes a row changes the sum of the transactions that wrote the rows.
        self._fingerprint = " union all ".join(f"select sum(hashoid(xmin::text::oid)) from {each}" for each in fixed)
        self._expected = self._column(self._fingerprint)

    def _restore(self):
        if self.engine.pool.checkedout():
            return False
        try:
            self._admin.execute(_END_OTHER_SESSIONS, [self._reset_sessions()])
            if self._column(self._fingerprint) != self._expected:
                return False
        except psycopg.OperationalError:  # The test has ended a session.
            return False
        self._empty_tables()
        return True

    def _reset_sessions(self):
        """Returns their process ids."""
        with ExitStack() as stack:
            pooled = [stack.enter_context(self.engine.connect()) for _ in range(self.engine.pool.checkedin())]
            sessions = [each.connection.driver_connection for each in pooled]
            for session in sessions:
                session.execute(_RESET_SESSION)
                session.commit()
            return [session.info.backend_pid for session in sessions]

    def _empty_tables(self):
        """`truncate` takes ten times as long as `delete`, which leaves the pages and the statistics."""
        if self._admin.execute(_WOULD_CHANGE_PLANS, [self._empty]).rowcount:
            self._admin.execute("delete from pg_statistic where starelid = any (%s::regclass[])", [self._empty])
            self._admin.execute(f"truncate {', '.join(self._empty)}")
            self._expected = self._column(self._fingerprint)
        else:
            self._admin.execute("".join(f"delete from {table};" for table in self._empty))
        self._admin.execute(
            f"update {_COUNTER} set last_id = 0; select setval(seqrelid, seqstart, false) from pg_sequence"
        )

    def _column(self, query, *parameters):
        return [value for (value,) in self._admin.execute(query, parameters or None)]
