"""`sitedex serve`: a search page, a JSON API and MCP, on the Python client."""
