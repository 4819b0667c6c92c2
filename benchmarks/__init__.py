"""Benchmarks. Each starts its own PostgreSQL and its own loopback servers; docs/performance.md has the figures."""
