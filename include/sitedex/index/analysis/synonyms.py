"""Synonyms. A text that has one word or phrase of a group is also indexed under the group."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sitedex.digests import digest
from sitedex.index.analysis.lexicon import Lexicon, pieces_of
from sitedex.index.entry import Synonym


class Synonyms:
    """The synonyms of one site, in one language."""

    def __init__(self, groups: Iterable[Sequence[str]], lexicon: Lexicon) -> None:
        self._groups: dict[str, list[Synonym]] = defaultdict(list)
        self._by_first_lexeme: dict[str, set[tuple[str, str]]] = defaultdict(set)
        spellings = [(spelling, "=" + digest(sorted(group))[:12]) for group in groups for spelling in group]
        texts = pieces_of(spelling for spelling, _ in spellings)
        lexicon.learn(texts)
        readings, _ = lexicon.read(texts, [])
        for (spelling, group), pieces in zip(spellings, readings, strict=True):
            sequence = "".join(piece.sequence for piece in pieces)
            if (lexemes := sequence.split()) and all(lexeme for piece in pieces for lexeme in piece.vector):
                self._groups[group].append(Synonym(spelling.lower(), " ".join(lexemes), group))
                self._by_first_lexeme[lexemes[0]].add((sequence, group))

    def added_to(self, sequence: str, found: set[Synonym]) -> str:
        """The lexeme sequence with an alias for each synonym in it. Their whole groups are added to `found`."""
        if not self._groups:
            return sequence
        lines = []
        for lexeme in sorted(self._by_first_lexeme.keys() & sequence.split()):
            for wanted, group in sorted(self._by_first_lexeme[lexeme]):
                if count := sequence.count(wanted):
                    lines.append(f"\n {group} " * count)
                    found.update(self._groups[group])
        return sequence + "".join(lines)
