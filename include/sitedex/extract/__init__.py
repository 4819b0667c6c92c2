"""Stage 3: turns bytes into text and metadata."""

RULES_VERSION = 4  # Raise it whenever the same bytes would give another Document.
