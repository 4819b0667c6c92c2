"""A generated site of any size, with sections, links, and a vocabulary that keeps growing as a real one does."""

import numpy as np

from benchmarks import corpus

TAGGED_ONE_IN = 101
_CHILDREN = 10
_SHORTENED_BY = 5  # To about 120 words, so that a million pages take hours, not days.
_SECTION_WORDS = 60
_LINKS_OF_A_SECTION = 2
_RARE_WORDS_OF_A_SECTION = 3
_ODD_LINK_ONE_IN = 100


def text_of(number: int) -> corpus.Text:
    whole = corpus.text(number)
    return corpus.Text(whole.title, whole.body[: len(whole.body) // _SHORTENED_BY])


def page(size: int, is_edited: bool, target: str) -> bytes | None:
    """The pages /0, /1… form a tree, and each also links to some others at random."""
    if not target[1:].isdecimal() or (number := int(target[1:])) >= size:
        return None
    text, random = text_of(number), np.random.default_rng([number, 2])
    parts = np.split(text.body, range(_SECTION_WORDS, len(text.body), _SECTION_WORDS))
    sections = "".join(_section(place, words, size, random) for place, words in enumerate(parts))
    if number % _ODD_LINK_ONE_IN == 0:
        sections += f'<p><a href="/missing/{number}">Older</a> <a href="https://example.org/{number}">Source</a></p>'
    if is_edited:
        sections += "<p>This page has been edited.</p>"
    children = range(number * _CHILDREN + 1, min((number + 1) * _CHILDREN + 1, size))
    menu = "".join(f"<li>{_link(other)}</li>" for other in (*range(min(_CHILDREN, size)), *children))
    title = corpus.spelt(text.title)
    keywords = '<meta name="keywords" content="rare">' if number % TAGGED_ONE_IN == 0 else ""
    return (
        f"<!doctype html><html lang=en><head><title>{title}</title>{keywords}</head>"
        f"<body><nav><ul>{menu}</ul></nav><main><h1>{title}</h1>{sections}</main></body></html>"
    ).encode()


def _section(place: int, words: corpus.Ranks, size: int, random: np.random.Generator) -> str:
    # The tail of Zipf's law has no end, so the number of distinct words grows as the root of the text's length.
    rare = (corpus.VOCABULARY / (1 - random.random(_RARE_WORDS_OF_A_SECTION))).astype(np.int64)
    names = " ".join("".join(map(corpus.word, divmod(rank, corpus.VOCABULARY))) for rank in rare.tolist())
    links = " ".join(map(_link, random.integers(size, size=_LINKS_OF_A_SECTION).tolist()))
    return f'<h2 id="s{place}">{corpus.spelt(words[:3])}</h2><p>{corpus.spelt(words)} {names}. {links}</p>'


def _link(number: int) -> str:
    first, second = number % corpus.VOCABULARY, number * 7919 // 1000 % corpus.VOCABULARY
    return f'<a href="/{number}">{corpus.word(first)} {corpus.word(second)}</a>'
