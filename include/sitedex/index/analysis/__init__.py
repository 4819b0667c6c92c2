"""How text is cut into words and lexemes, for documents and for queries alike."""
