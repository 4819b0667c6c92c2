"""Stage 3: turns bytes into text and metadata."""

RULES_VERSION = 7  # Raise it whenever the same bytes would give another Document.
