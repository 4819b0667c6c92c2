"""Reads text in one language. It cuts the text into pieces, and asks PostgreSQL about each distinct word once.

The patterns and the stems are those of the folder sql/, so documents and queries cannot disagree.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Protocol

import msgspec

from sitedex.index.analysis import aliases
from sitedex.index.analysis.neighbours import SYLLABIC_LANGUAGES, letter_triples, syllable_pairs
from sitedex.index.analysis.patterns import PATTERNS
from sitedex.index.analysis.verdicts import MASK, Judge, Verdict, Word
from sitedex.index.entry import GAP, NOISE_GAP

BREAK = "\f"  # Between texts that no phrase may span.
_MAX_REMEMBERED = 100_000  # Pieces, in all languages together: about 80 MB.
# For speed, it first skips what lies between most words, and tries a plain word before the full pattern.
_PIECE = re.compile(
    rf"[ \n,.;)]{{0,3}}+([A-Za-z]++(?=[ \n)]|[,.] )|{re.escape(MASK)}|{BREAK}|{PATTERNS['piece_pattern']})"
)
_PLAIN_WORD = re.compile("[A-Za-z][a-z]*|[A-Z]+|[0-9]+")
_CHAIN_SIGN = re.compile(f"/|{PATTERNS['sigil']}")
_HYPHENATED_NUMBER = re.compile(r"[^\W\d]-\d|\d-[^\W\d]")
_ANALYSIS = msgspec.json.Decoder(list[tuple[int, str, str, bool]])

JudgedWords = Sequence[tuple[Word, Verdict]]


class Reading(msgspec.Struct, frozen=True, eq=False, gc=False):
    """What cleaning makes of one piece of text, in a title or in a body."""

    vector: tuple[str, ...]  # The lexemes for `search_vector`. An empty one only takes up a position.
    sequence: str
    aliases: str = ""
    clean_text: str = ""
    words: tuple[tuple[str, str], ...] = ()  # Spellings that are searchable or noise, each with its lexeme.
    noise_words: tuple[str, ...] = ()


BREAK_READING = Reading(("",), GAP)
_MARKERS = {BREAK: BREAK_READING, MASK: BREAK_READING}


class Stems(Protocol):
    """The SQL functions of these names."""

    def stemmer(self, language: str) -> str: ...

    def analysis(self, runs: list[str], stemmer: str) -> str: ...


def pieces_of(texts: Iterable[str]) -> list[list[str]]:
    return list(map(_PIECE.findall, texts))


class Lexicon:
    def __init__(self, stems: Stems, language: str, judge: Judge, *, is_strict: bool) -> None:
        self._stems = stems
        self._judge = judge
        self._is_syllabic = language in SYLLABIC_LANGUAGES
        self._searchable_in_body = Verdict.KEEP if is_strict else Verdict.NOISE
        self._in_body, self._in_title = dict(_MARKERS), dict(_MARKERS)
        self._runs: dict[str, JudgedWords] = {}
        self.stemmer = stems.stemmer(language)

    @property
    def size(self) -> int:
        return len(self._in_body) - len(_MARKERS)

    def forget_half(self) -> None:
        """Forgets the pieces that were met last, which are mostly the rare ones."""
        for piece in list(self._in_body)[len(_MARKERS) + self.size // 2 :]:
            del self._in_body[piece], self._in_title[piece]
        for run in list(self._runs)[len(self._runs) // 2 :]:
            del self._runs[run]

    def read(self, titles: list[list[str]], bodies: list[list[str]]) -> tuple[list[list[Reading]], list[list[Reading]]]:
        """The readings of each text's pieces, which it must have learnt.

        Titles and headings keep the words that cleaning takes out of a body.
        """
        return (
            [list(map(self._in_title.__getitem__, pieces)) for pieces in titles],
            [list(map(self._in_body.__getitem__, pieces)) for pieces in bodies],
        )

    def sequence_of(self, readings: list[Reading]) -> str:
        sequence = "".join([each.sequence for each in readings] + [each.aliases for each in readings if each.aliases])
        if self._is_syllabic:
            sequence += _alias_lines(syllable_pairs([lexeme for each in readings for lexeme in each.vector]))
        return sequence

    def learn(self, texts: Iterable[list[str]]) -> None:
        new = set(chain.from_iterable(texts)).difference(self._in_body)
        chains = {piece: names for piece in filter(_CHAIN_SIGN.search, new) if (names := _names_in_chain(piece))}
        self._learn_names(new.difference(chains).union(*chains.values()).difference(self._in_body))
        runs = {piece: aliases.RUN.findall(piece) for piece in chains}
        self._analyse(list(set().union(*runs.values()).difference(self._runs)))  # A known name's may be forgotten.
        for piece, names in chains.items():
            verdicts = [verdict for run in runs[piece] for _, verdict in self._runs[run]]
            is_public = verdicts and max(verdicts) < Verdict.HIDDEN and min(verdicts) <= self._searchable_in_body
            marks = aliases.chain_marks(piece, names[0]) if is_public else []
            for known in self._in_body, self._in_title:
                known[piece] = _chained([known[name] for name in names], marks)

    def _learn_names(self, new: set[str]) -> None:
        # Most pieces are plain words, which have one run and no alias.
        plain = set(filter(_PLAIN_WORD.fullmatch, new))
        runs = {piece: aliases.RUN.findall(piece) for piece in new - plain}
        spellings = {piece: aliases.spellings(piece, found) for piece, found in runs.items()}
        self._analyse(list(plain.union(*runs.values(), *spellings.values()).difference(self._runs)))
        for piece in plain:
            ((word, verdict),) = words = self._runs[piece]
            if verdict:
                self._remember(piece, words, ())
            else:  # Most words are kept. This is a faster equivalent of `_reading`.
                reading = Reading((word.lexeme,), f" {word.lexeme} ", "", f"{piece} ", ((word.text, word.lexeme),))
                self._in_body[piece] = self._in_title[piece] = reading
        for piece, found in runs.items():
            words = [judged for run in found for judged in self._runs[run]]
            if len(found) > 1 and _HYPHENATED_NUMBER.search(piece):
                words = [(word, Verdict.KEEP if verdict is Verdict.NUMBER else verdict) for word, verdict in words]
            others = [
                (Word(spelling.lower(), word.lexeme, False), verdict)
                for alias, spelling in spellings[piece].items()
                if len(self._runs[alias]) == 1
                for word, verdict in self._runs[alias]
                if verdict < Verdict.NOISE and (piece.isascii() or (word, verdict) not in words)
            ]
            if not piece.isalnum() and not (words and all(verdict >= Verdict.HIDDEN for _, verdict in words)):
                others += [(Word(mark, mark, False), Verdict.KEEP) for mark in aliases.marks(piece)]
            self._remember(piece, words, others)

    def _remember(self, piece: str, words: JudgedWords, others: JudgedWords) -> None:
        reading = _reading(piece, words, others, self._searchable_in_body, in_vector=Verdict.KEEP)
        self._in_body[piece] = self._in_title[piece] = reading
        if not all(reading.vector):
            self._in_title[piece] = _reading(piece, words, others, Verdict.HIDDEN, in_vector=Verdict.HIDDEN)

    def _analyse(self, runs: list[str]) -> None:
        if not runs:
            return
        judged: list[list[tuple[Word, Verdict]]] = [[] for _ in runs]
        for number, text, lexeme, is_stop_word in _ANALYSIS.decode(self._stems.analysis(runs, self.stemmer)):
            word = Word(text, lexeme, is_stop_word)
            judged[number].append((word, self._judge(word)))
        self._runs.update(zip(runs, judged, strict=True))


class Lexicons:
    """A lexicon for each language, within one limit on their memory."""

    def __init__(self, lexicon_for: Callable[[str], Lexicon]) -> None:
        self._new = lexicon_for
        self._by_language: dict[str, Lexicon] = {}

    def of(self, language: str) -> Lexicon:
        known = self._by_language
        while sum(each.size for each in known.values()) > _MAX_REMEMBERED:
            max(known.values(), key=attrgetter("size")).forget_half()
        if language not in known:
            known[language] = self._new(language)
        return known[language]


def _reading(piece: str, words: JudgedWords, others: JudgedWords, searchable: Verdict, in_vector: Verdict) -> Reading:
    """`others` are aliases. A word is searchable if its verdict is at most `searchable`; likewise `in_vector`."""
    vector, sequence, kept, spelt, noise = [], "", [], [], []
    for word, verdict in words:
        is_noise = Verdict.NOISE <= verdict <= Verdict.HIDDEN
        vector.append(word.lexeme if verdict <= in_vector else "")
        sequence += f" {word.lexeme} " if verdict <= searchable else NOISE_GAP if is_noise else GAP
        if verdict <= searchable or is_noise:
            spelt.append((word.text, word.lexeme))
        if verdict is Verdict.KEEP:
            kept.append(word.text)
        elif is_noise:
            noise.append(word.text)
    alias_lines = "" if piece.isascii() else _alias_lines(letter_triples(vector))
    for word, verdict in others:
        if verdict <= searchable:
            alias_lines += f"\n {word.lexeme} "
            spelt.append((word.text, word.lexeme))
    clean_text = piece.strip("-_(") if kept and len(kept) == len(words) else " ".join(kept)
    return Reading(tuple(vector), sequence, alias_lines, clean_text and f"{clean_text} ", tuple(spelt), tuple(noise))


def _names_in_chain(piece: str) -> list[str]:
    """Empty for an operator, and for a single name such as C#."""
    names = aliases.NAME.findall(piece)
    return [] if names == [piece] else names


def _chained(names: list[Reading], marks: list[str]) -> Reading:
    return Reading(
        tuple(lexeme for name in names for lexeme in name.vector),
        "".join(name.sequence for name in names),
        "".join(name.aliases for name in names) + _alias_lines(marks),
        "".join(name.clean_text for name in names),
        (*(word for name in names for word in name.words), *zip(marks, marks, strict=True)),
        tuple(word for name in names for word in name.noise_words),
    )


def _alias_lines(lexemes: Iterable[str]) -> str:
    return "".join([f"\n {lexeme} " for lexeme in lexemes])
