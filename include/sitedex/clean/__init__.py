"""Stage 4: removes noise words, numbers and swear words."""
