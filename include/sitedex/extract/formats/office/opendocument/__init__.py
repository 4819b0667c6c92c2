"""OpenDocument texts, presentations, spreadsheets and drawings, which all keep their text in the same elements."""
