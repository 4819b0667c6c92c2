"""Works out what each term of a document scores, once, so that a search only adds numbers up.

docs/ranking.md explains the formula, and sql/02_weights.toml its weights.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import chain, pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitedex.index.entry import GAP, NOISE_GAP, SearchTerms, lexemes_of
from sitedex.index.term_ids import term_id, term_ids
from sitedex.store.constants import read_constants

_WEIGHT = SimpleNamespace(**read_constants(Path(__file__).parent / "sql" / "02_weights.toml"))
_TOP_TIER = 31
_GAPS = {GAP.strip(), NOISE_GAP.strip()}
_LEADING_NUMBERS = re.compile(r"^(?:[0-9.]+ )+")

Numbers = NDArray[np.int64]
Scores = NDArray[np.float64]
_Columns = tuple[NDArray[Any], ...]  # The fields of `_Occurrences`, with a value for each single occurrence.


class Postings(NamedTuple):
    """The columns of `sitedex.index_entry` with these names."""

    impacts: Numbers
    term_scores: Numbers
    mentions: Numbers


class _Place(IntEnum):
    TITLE, SUMMARY, LINKS, MARGINS, WHOLE_TITLE, WHOLE_LINK_TEXT, BODY, HEADING, CONTEXT, WHOLE_HEADING = range(10)


class _Occurrences(NamedTuple):
    """The terms of one text."""

    ids: list[int]
    place: _Place
    passage: int = 0  # From 1. The whole page is 0.
    is_of_names: bool = False  # They are pairs or whole names, not single lexemes.


def postings(terms: SearchTerms) -> Postings:
    lengths = np.array([0, *map(len, terms.passage_ids)])
    occurrences, places, passages, are_names = map(
        np.concatenate, zip(_in_passage_texts(terms, lengths), _elsewhere(terms), strict=True)
    )
    ids, numbers = np.unique(occurrences, return_inverse=True)
    in_page = _counts(numbers, places, len(ids))

    # A mention is a term with a passage that has it. Mentions are in the order of their terms.
    is_in_passage = passages > 0
    keys, mention_numbers = np.unique((numbers * len(lengths) + passages)[is_in_passage], return_inverse=True)
    term_of, passage_of = np.divmod(keys, len(lengths))
    mention_counts = np.bincount(term_of, minlength=len(ids))
    heading_lengths = np.array(
        [0, *(len(lexemes_of(terms.sections[each.section - 1].heading)) for each in terms.passages)]
    )
    passage_scores = _steps(
        _passage_scores(
            _counts(mention_numbers, places[is_in_passage], len(keys)),
            lengths[passage_of],
            heading_lengths[passage_of],
            is_in_title=in_page[_Place.TITLE][term_of] > 0,
            share_of_passages=mention_counts[term_of] / max(len(terms.passages), 1),
        )
    )
    page_scores = _steps(_page_scores(in_page, lengths.sum(), len(lexemes_of(terms.page.title))))

    best = np.zeros(len(ids), np.int64)
    np.maximum.at(best, term_of, passage_scores)
    # Rounded up, so that a tier never promises less than the document scores.
    tiers = np.ceil((page_scores + best) * _WEIGHT.tiers_per_point / _WEIGHT.steps_per_point).clip(1, _TOP_TIER)
    tiers[numbers[are_names]] = 0
    return Postings(
        ids + tiers.astype(np.int64), np.cumsum(mention_counts) << 8 | page_scores, passage_of << 8 | passage_scores
    )


def _passage_scores(
    counts: Numbers,
    lengths: Numbers,
    heading_lengths: Numbers,
    is_in_title: NDArray[np.bool_],
    share_of_passages: Scores,
) -> Scores:
    """What the title gives to every passage alike is counted with the page."""
    mentions = counts[_Place.BODY] / _length_norm(lengths, _WEIGHT.usual_passage_words, _WEIGHT.passage_length_effect)
    context = _WEIGHT.context_mentions * (is_in_title | (counts[_Place.CONTEXT] > 0))
    in_text = _saturated(mentions + context) - _saturated(_WEIGHT.context_mentions * is_in_title)
    in_heading = _WEIGHT.heading_weight * _in_name(
        counts[_Place.HEADING], heading_lengths / _WEIGHT.usual_heading_words
    )
    scores: Scores = (in_text + in_heading) * (1 - _WEIGHT.everywhere_discount * share_of_passages)
    return np.where(counts[_Place.WHOLE_HEADING], _WEIGHT.whole_heading_score, scores)


def _page_scores(counts: Numbers, length: Numbers, title_length: int) -> Scores:
    mentions = (
        counts[_Place.BODY]
        + _WEIGHT.title_mentions * counts[_Place.TITLE]
        + _WEIGHT.summary_mentions * counts[_Place.SUMMARY]
        + _WEIGHT.margin_mentions * counts[_Place.MARGINS]
    ) / _length_norm(length, _WEIGHT.usual_page_words, _WEIGHT.page_length_effect)
    scores: Scores = (
        _WEIGHT.page_weight * _saturated(mentions, _WEIGHT.page_saturation)
        + _WEIGHT.title_weight * _in_name(counts[_Place.TITLE], title_length / _WEIGHT.usual_title_words)
        + _saturated(_WEIGHT.context_mentions * (counts[_Place.TITLE] > 0))
        + _WEIGHT.link_text_weight * _saturated(counts[_Place.LINKS])
        + _WEIGHT.whole_title_score * (counts[_Place.WHOLE_TITLE] > 0)
        + _WEIGHT.whole_link_text_score * _saturated(counts[_Place.WHOLE_LINK_TEXT])
    )
    return scores


def _saturated(mentions: Scores | Numbers, k1: float = _WEIGHT.passage_saturation) -> Scores:
    """1 for one mention, and never more than k1 + 1."""
    return (k1 + 1) * mentions / (mentions + k1)


def _length_norm(words: Numbers, usual: float, effect: float) -> Scores:
    """It does not depend on the site's other documents, so neither does the order in which they are loaded."""
    norm: Scores = (np.maximum(words, _WEIGHT.shortest_words) / usual) ** effect
    return norm


def _in_name(counts: Numbers, relative_length: Scores | float) -> Scores:
    return _saturated((counts > 0) / (1 - _WEIGHT.name_length_effect * (1 - relative_length)))


def _steps(scores: Scores) -> Numbers:
    steps: Numbers = np.rint(scores * _WEIGHT.steps_per_point).clip(0, 255).astype(np.int64)
    return steps


def _counts(numbers: Numbers, places: Numbers, size: int) -> Numbers:
    """For each place, how often each number stands there."""
    return np.bincount(places * size + numbers, minlength=len(_Place) * size).reshape(len(_Place), size)


def _in_passage_texts(terms: SearchTerms, lengths: Numbers) -> _Columns:
    ids = np.frombuffer(b"".join(terms.passage_ids), np.int64)
    is_term = ids != term_ids(terms.stemmer)(GAP.strip())
    passages = np.repeat(np.arange(len(lengths)), lengths)[is_term]
    return ids[is_term], np.full_like(passages, _Place.BODY), passages, np.zeros_like(passages, np.bool_)


def _elsewhere(terms: SearchTerms) -> _Columns:
    ids, *others = zip(*_occurrences(terms), strict=True)
    sizes = list(map(len, ids))
    return np.fromiter(chain.from_iterable(ids), np.int64), *(np.repeat(column, sizes) for column in others)


def _occurrences(terms: SearchTerms) -> Iterator[_Occurrences]:
    """Of the passages' texts, it gives only the aliases."""
    id_of = term_ids(terms.stemmer)

    def words(sequence: str, place: _Place, passage: int = 0) -> _Occurrences:
        lexemes = sequence.replace(GAP, " ").split()
        return _Occurrences(list(map(id_of, lexemes)), place, passage)

    def names(texts: list[str], place: _Place, passage: int = 0) -> _Occurrences:
        return _Occurrences([term_id(terms.stemmer, text) for text in texts], place, passage, is_of_names=True)

    page = terms.page
    yield from map(words, page, _Place)
    yield names(_pairs(page.title), _Place.TITLE)
    yield names(_pairs(page.links), _Place.LINKS)
    yield names(_whole_names(terms.names), _Place.WHOLE_TITLE)
    yield names(_whole_names(page.links.split(GAP)), _Place.WHOLE_LINK_TEXT)
    section_number, of_section = 0, []
    for number, passage in enumerate(terms.passages, 1):
        if passage.section != section_number:
            section_number, section = passage.section, terms.sections[passage.section - 1]
            of_section = [
                words(section.heading, _Place.HEADING),
                words(section.context, _Place.CONTEXT),
                names([f"# {pair}" for pair in _pairs(section.heading)], _Place.HEADING),
            ]
            yield names(_whole_names([section.heading]), _Place.WHOLE_HEADING, number)
        yield words(passage.body.partition("\n")[2], _Place.BODY, number)
        yield from (_Occurrences(ids, place, number, is_of_names) for ids, place, _, is_of_names in of_section if ids)


def _pairs(sequence: str) -> list[str]:
    return [" ".join(pair) for pair in pairwise(lexemes_of(sequence)) if _GAPS.isdisjoint(pair)]


def _whole_names(sequences: list[str]) -> list[str]:
    """As sitedex.whole_name() writes a query's lexemes. The number before a heading is left out."""
    texts = (" ".join([each for each in lexemes_of(sequence) if each not in _GAPS]) for sequence in sequences)
    return ["= " + _LEADING_NUMBERS.sub("", text) for text in texts if text]
