"""Runs a page's scripts in Chromium. Chromium has no network: sitedex makes each request for it."""
