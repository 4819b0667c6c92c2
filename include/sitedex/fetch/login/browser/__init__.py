"""Logs in through a form in Chromium. It is imported only for a site that has `render` too."""
