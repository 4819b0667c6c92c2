"""Stage 4: removes noise words, numbers and swear words."""

# Raise it when a change to cleaning, or to index/analysis, should reach stored documents.
RULES_VERSION = 2
