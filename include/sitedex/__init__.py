"""Makes websites and documents searchable in PostgreSQL."""
