"""Reads the index from Python."""
