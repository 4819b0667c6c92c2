"""The parts of a document, and how much each counts."""

from typing import NamedTuple


class Field(NamedTuple):
    label: str  # Its weight class in the tsvector.
    weight: float  # What one occurrence adds to a term's frequency.
    is_title: bool  # Titles and their like keep noise words and numbers.


TITLE = Field("A", 2, is_title=True)
HEADINGS = Field("B", 1.5, is_title=True)
DESCRIPTION = Field("B", 1.5, is_title=False)
BODY = Field("C", 1, is_title=False)
SURROUNDINGS = Field("D", 0.25, is_title=False)
