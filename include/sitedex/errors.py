"""Errors that are meant for the user: each message is one sentence that names the cause."""


class UsageError(Exception):
    """A wrong call, setting or set-up. A retry cannot help; the command line exits with status 2."""
