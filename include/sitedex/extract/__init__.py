"""Stage 3: turns bytes into text and metadata."""
