"""Checks what the machine and the database must provide, and says how to get it."""
