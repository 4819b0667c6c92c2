"""Logs in to a site, and again when its session ends. It is imported only for a site that has `login`."""
