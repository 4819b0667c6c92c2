"""Texts, slides and sheets. A reader gives paragraphs and rows, which become HTML, and `Prose` makes the sections."""
