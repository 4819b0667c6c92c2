"""Makes websites and documents searchable in PostgreSQL."""

from sitedex.document import Document, Section

__all__ = ["Document", "Section"]
