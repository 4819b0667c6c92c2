"""Alembic's entry point: the migrations, and then the views and functions, in one transaction."""

from pathlib import Path

from alembic import context

from sitedex.store.migrations.scripts import routine_scripts, run_script

HERE = Path(__file__).parent

context.configure(
    connection=context.config.attributes.get("connection"),
    dialect_name="postgresql",
    version_table_schema="sitedex",
)
with context.begin_transaction():
    run_script(HERE / "create_schema.sql")
    context.run_migrations()
    for script in routine_scripts():
        run_script(script)
