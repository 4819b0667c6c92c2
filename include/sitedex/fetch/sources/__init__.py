"""Each source turns a URL into a response."""
