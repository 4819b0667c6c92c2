"""Stage 4: removes noise words, numbers and swear words."""

# Raise it when a change to cleaning, or to the normalisation in index/sql, should reach stored documents.
RULES_VERSION = 2
