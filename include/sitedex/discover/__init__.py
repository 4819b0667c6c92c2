"""Stage 1: opens a crawl and decides which URLs it will request."""
