"""All state, in PostgreSQL: the schema, the frontier, leases and lineage."""
