"""Finds the structure of printed pages, whose formats store only text and its place. `sections.py` leads the way."""
