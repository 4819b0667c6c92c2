"""Reads text in one language, asking PostgreSQL about each distinct piece once.

PostgreSQL alone says what a word is, so that documents and queries cannot disagree. Text is cut here only where
sitedex.words() would cut it anyway.
"""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from operator import attrgetter

import msgspec
from sqlalchemy import Engine

from sitedex.clean import noise_words, numbers, swear_words
from sitedex.clean.masking import MASK
from sitedex.clean.rule import Rule, Verdict, Word, comparable
from sitedex.config import CleanSettings
from sitedex.index.fields import Field
from sitedex.store.queries import Queries, records

SQL = Queries(__file__)
RULES: list[Rule] = [
    noise_words.rule,
    numbers.rule,
    swear_words.rule,
]
BREAK = "\f"  # Between texts that no phrase may span.

_MAX_REMEMBERED = 80_000  # Pieces, in all languages together: about 50 MB.
_PART = r"[^\x00-\x22\x24-\x2a\x2c-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f\xa0\xb6\u2012-\u2026\u3000-\u3002]++"
_PIECE = re.compile(rf"{_PART}(?:(?:[-.,](?=\d)|-(?<=\d-)){_PART})*+|{BREAK}|{re.escape(MASK)}")
_ANALYSIS = msgspec.json.Decoder(list[tuple[int, str, str, bool]])


class Reading(msgspec.Struct, frozen=True, eq=False, gc=False):
    """What cleaning makes of one piece of text, in a title or in a body."""

    lexemes: tuple[str, ...]  # An empty one is a gap.
    wording: str
    clean_text: str = ""
    words: tuple[tuple[str, str], ...] = ()  # Those that are searchable or noise, each with its lexeme.
    noise_words: tuple[str, ...] = ()


_MARKERS = {BREAK: Reading(("",), "\n "), MASK: Reading(("",), " ")}


class Lexicon:
    def __init__(self, engine: Engine, settings: CleanSettings, language: str) -> None:
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._judges = [rule(settings, language) for rule in RULES]
        self._kept = set(map(comparable, settings.keep_words))
        self._in_body, self._in_title = dict(_MARKERS), dict(_MARKERS)
        with self._engine.connect() as connection:
            self.stemmer: str = SQL.stemmer(connection, language=language).scalar_one()

    @property
    def size(self) -> int:
        return len(self._in_body) - len(_MARKERS)

    def forget_half(self) -> None:
        """The later half, since the pieces that were met first are, by and large, the common ones."""
        for piece in list(self._in_body)[len(_MARKERS) + self.size // 2 :]:
            del self._in_body[piece], self._in_title[piece]

    def prepare_for(self, texts: Iterable[str]) -> None:
        self._learn_new(_PIECE.findall(" ".join(set(chain.from_iterable(map(str.split, texts))))))

    def read(self, texts: Mapping[Field, str]) -> dict[Field, list[Reading]]:
        pieces = {field: _PIECE.findall(text) for field, text in texts.items()}
        self._learn_new(chain(*pieces.values()))
        return {
            field: list(map((self._in_title if field.is_title else self._in_body).__getitem__, found))
            for field, found in pieces.items()
        }

    def _learn_new(self, pieces: Iterable[str]) -> None:
        if unknown := list(set(pieces).difference(self._in_body)):
            for piece, words in zip(unknown, self._analyse(unknown), strict=True):
                self._learn(piece, words)

    def _analyse(self, pieces: list[str]) -> list[list[Word]]:
        with self._engine.connect() as connection:
            rows = SQL.analyse(connection, pieces=records(pieces), stemmer=self.stemmer).scalar_one()
        words: list[list[Word]] = [[] for _ in pieces]
        for number, text, lexeme, is_stop_word in _ANALYSIS.decode(rows):
            words[number].append(Word(text, lexeme, is_stop_word, pieces[number]))
        return words

    def _verdict(self, word: Word) -> Verdict:
        if self._kept and comparable(word.text) in self._kept:
            return Verdict.KEEP
        return max([judge(word) for judge in self._judges])

    def _learn(self, piece: str, words: list[Word]) -> None:
        judged = [(word, self._verdict(word)) for word in words]
        self._in_body[piece] = self._in_title[piece] = reading = _reading(judged, searchable=Verdict.KEEP)
        if not all(reading.lexemes):
            self._in_title[piece] = _reading(judged, searchable=Verdict.NOISE)


class Lexicons:
    def __init__(self, engine: Engine, settings: CleanSettings) -> None:
        self._new = partial(Lexicon, engine, settings)
        self._by_language: dict[str, Lexicon] = {}

    def of(self, language: str) -> Lexicon:
        known = self._by_language
        while sum(each.size for each in known.values()) > _MAX_REMEMBERED:
            max(known.values(), key=attrgetter("size")).forget_half()
        if language not in known:
            known[language] = self._new(language)
        return known[language]


def _reading(judged: list[tuple[Word, Verdict]], searchable: Verdict) -> Reading:
    """`searchable` is the strictest verdict under which a word is still indexed."""
    lexemes, wording, kept, words, noise = [], [], [], [], []
    for word, verdict in judged:
        lexemes.append(word.lexeme if verdict <= searchable else "")
        wording.append(f"{word.lexeme} " if verdict <= searchable or verdict is Verdict.UNINDEXED else " ")
        if verdict <= searchable or verdict is Verdict.NOISE:
            words.append((word.text, word.lexeme))
        if verdict is Verdict.KEEP:
            kept.append(f"{word.text} ")
        elif verdict is Verdict.NOISE:
            noise.append(word.text)
    clean_text = f"{judged[0][0].piece} " if kept and len(kept) == len(judged) else "".join(kept)
    return Reading(tuple(lexemes), "".join(wording), clean_text, tuple(words), tuple(noise))
