"""The view sitedex.sections and the function sitedex.passages."""

import re
from itertools import pairwise
from random import Random

import pytest

from sitedex.document import Section
from sitedex.index.passages import PASSAGE_LENGTH
from tests.support.search_index import ORIGIN, Index, document, sectioned
from tests.support.website import filler

HEADER = "| Plan | Preis |\n| --- | --- |\n"


@pytest.fixture
def index(engine):
    return Index(engine)


def markdown_of(index, *sections):
    index.add({"a": document(sections=list(sections))})
    return [markdown for (markdown,) in index.sql("select markdown from sitedex.sections order by position")]


def test_sections_come_whole_and_in_order(index):
    table = HEADER + "\n".join(f"| Größe {number} | {number} € |" for number in range(200))
    index.add({"a": document(sections=[Section("Café ☕"), Section("Plans", "plans", ["Café", "Plans"], table)])})
    assert index.sql("select * from sitedex.sections order by position") == [
        ("docs", ORIGIN + "a", 1, None, [], "Café ☕"),
        ("docs", ORIGIN + "a", 2, "plans", ["Café", "Plans"], table),
    ]
    [best] = index.client.passages("plans", max_results=1)
    assert (best.link, best.section) == (ORIGIN + "a#plans", ["Café", "Plans"])


def test_plain_text_is_not_stored_again(index):
    texts = ["Größe " + filler("a", 40), "Second page"]
    assert markdown_of(index, *map(Section, texts)) == texts
    assert index.sql("select markdown from sitedex.document") == [(None,)]


def test_markdown_takes_little_room_beside_its_text(index):
    lines = [f"Größe {filler(str(number), 2)}" for number in range(100)]
    markdown = "\n".join(f"- [{line}](https://example.org/)" for line in lines)
    assert markdown_of(index, Section("\n".join(lines), markdown=markdown)) == [markdown]
    assert index.sql("select length(markdown) from sitedex.document")[0][0] < len(markdown) / 3


def test_any_markdown_comes_back_however_it_differs_from_the_text(index):
    random = Random(0)
    pieces = [
        "a sentence that comes again",
        "Größe und Gewicht in €",
        "字" * 9,
        "12,3",
        *"`|[\\ \n\x01\x02",
        "x" * 2100,
    ]
    texts = ["".join(["A", *random.choices(pieces, k=random.randrange(20)), "Z"]) for _ in range(120)]
    sections = [Section(text, markdown=random.choice([other, f"# {text}"])) for text, other in pairwise(texts)]
    assert markdown_of(index, *sections) == [re.sub("[\x01\x02]", " ", each.markdown) for each in sections]


@pytest.mark.parametrize(
    ("text", "markdown", "shown"),
    [
        ("Shit, a link", "Shit, [a link](https://example.org/shit)", "****, [a link](https://example.org/shit)"),
        ("a shit link", "a [shit link](<https://example.org/(a)>)", "a [**** link](<https://example.org/(a)>)"),
        ("no shit here", "no sh[it here](https://example.org/)", "no **** here"),
        ("no sh\xadit", "`no sh\xadit`", "`no ****`"),
        ("x](http:shit)", "```\nx](http:shit)\n```", "x](http:****)"),
        ("mp_ass_subscript", "`mp_ass_subscript`", "`mp_ass_subscript`"),
    ],
)
def test_swear_words_are_masked_and_links_keep_their_addresses(index, text, markdown, shown):
    assert markdown_of(index, Section(text, markdown=markdown)) == [shown]


def test_the_part_of_a_long_table_that_has_the_word_comes_with_its_header(index):
    rows = [f"| {'Marmalades' if number == 150 else 'Größe'} {number} | {number} € |" for number in range(300)]
    index.add({"a": document(sections=[Section("\n".join(rows), markdown=HEADER + "\n".join(rows))])})
    [best] = index.client.passages("marmalade")
    assert best.markdown.startswith(HEADER)
    assert rows[150] in best.markdown.splitlines()
    assert len(best.markdown) <= PASSAGE_LENGTH


def test_one_document_may_give_several_passages_and_filters_hold(index):
    guide = {"Boiling": "Boil the marmalade.", "Tea": "Brew tea.", "Jars": "Fill marmalade jars."}
    index.add({"v1": sectioned(guide, fields={"version": "1"}), "v2": sectioned(guide, fields={"version": "2"})})
    found = index.client.passages("marmelade jars", filters={"version": "2"})
    assert [each.link.removeprefix(ORIGIN) for each in found] == ["v2#jars", "v2#boiling"]
    assert found[0].score > found[1].score > 0
    assert len(index.client.passages("marmalade", max_results=3)) == 3
    assert index.client.passages("zeppelin") == index.client.passages("?") == []


def test_a_document_that_is_found_by_its_keywords_gives_its_first_passage(index):
    index.add({"a": sectioned({"One": "First.", "Two": "Second."}, keywords=["marmalade"])})
    assert [each.markdown for each in index.client.passages("marmalade")] == ["First."]


def test_a_document_stored_before_passages_has_them_too(index):
    text = f"{filler('a', 40)}\nGröße marmalade. {filler('b', 40)} {'字' * 3000}"
    index.add({"a": text})
    index.sql("update sitedex.document set passages = null")
    assert index.sql("select markdown from sitedex.sections") == [(text,)]
    assert "Größe marmalade." in index.client.passages("marmalade")[0].markdown
    assert index.sql("select max(length(p.markdown)) from sitedex.document, sitedex.passages_of(page_id, null) p")[0][
        0
    ] <= (PASSAGE_LENGTH)


def test_no_passage_is_only_a_heading_and_no_snippet_repeats_the_title(index):
    stop = Section("Emergency stop", "stop", ["Emergency stop"], "# Emergency stop")
    release = Section(
        "Release\nTurn the button.", "release", ["Emergency stop", "Release"], "## Release\n\nTurn the button."
    )
    index.add({"a": document(sections=[stop, release], title="Emergency stop")})

    assert [each.markdown for each in index.client.passages("emergency stop")] == [release.markdown]
    assert [(hit.anchor, hit.snippet) for hit in index.client.find("emergency stop")] == [("stop", "Turn the button.")]
