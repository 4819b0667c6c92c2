"""The pool of child processes in which parsers run."""
