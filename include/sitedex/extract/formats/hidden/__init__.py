"""Keeps out the sheets and slides that an author has hidden, with everything that only they hold."""
