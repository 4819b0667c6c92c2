"""Stage 4: removes noise words, numbers and swear words."""

# Raise it when a change to cleaning, or to what index/ makes of a document, must be applied to stored documents.
RULES_VERSION = 3
