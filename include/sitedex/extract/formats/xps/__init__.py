"""XPS and OpenXPS."""
