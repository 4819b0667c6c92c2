"""The full-text index: how documents are written, and the SQL that searches them."""
