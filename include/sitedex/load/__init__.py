"""Stage 5: writes the full-text rows."""
