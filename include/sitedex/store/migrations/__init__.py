"""Alembic migrations of the tables. Views and functions live in ../sql and are replaced after each upgrade."""
