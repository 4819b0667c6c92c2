"""Alembic migrations. ../schema shows their result. Views and functions are replaced after each upgrade."""
