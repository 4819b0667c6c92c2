"""The full-text index: what a word is, how documents are written, and the SQL that searches them."""
