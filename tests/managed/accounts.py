"""Run as a program, with a password: makes FAB's users `admin`, and `reader`, who may read one DAG."""

import sys

from airflow.providers.fab.auth_manager.cli_commands.utils import get_application_builder

with get_application_builder() as application:
    security = application.sm
    reader = security.add_role("reader")
    security.add_permission_to_role(reader, security.create_permission("can_read", "DAG:sitedex_site_open"))
    for user, role in [("admin", security.find_role("Admin")), ("reader", reader)]:
        assert security.add_user(user, user, user, f"{user}@example.org", role, sys.argv[1])
