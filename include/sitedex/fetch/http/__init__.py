"""HTTP requests: the transport, the address guard, credentials, redirects, robots.txt and politeness."""
