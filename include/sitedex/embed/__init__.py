"""The optional stage that gives passages their vectors."""
