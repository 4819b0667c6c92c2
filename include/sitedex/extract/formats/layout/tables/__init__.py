"""Finds tables, with or without rules, from the places of their text."""
