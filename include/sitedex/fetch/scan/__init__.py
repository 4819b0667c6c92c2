"""The quick parse of a download, for what the crawl loop needs. It runs in a parser process."""

RULES_VERSION = 4  # Raise it when the same body would give other links or directives. Every page is then fetched again.
