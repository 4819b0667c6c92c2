import re

from hypothesis import given
from hypothesis import strategies as st

from sitedex.index.passages import MAX_PASSAGE_LENGTH, PASSAGE_LENGTH, cut
from tests.support.website import filler

HEADER = "| Plan | Seats |\n| --- | --- |\n"


def passages(markdown):
    return [each.opening + markdown[each.start : each.end] + each.closing for each in cut(markdown)]


def table(rows):
    return HEADER + "\n".join(rows)


def code(lines, indent=""):
    return "\n".join(indent + line for line in ["```python", *lines, "```"])


def test_a_short_section_is_one_passage_and_an_empty_one_is_none():
    assert passages("## Seats\n\nFifty.") == ["## Seats\n\nFifty."]
    assert passages(" \n") == []


def test_paragraphs_stay_whole_and_the_parts_are_of_like_length():
    paragraphs = [filler(seed, 2) for seed in range(8)]
    assert passages("\n\n".join(paragraphs)) == ["\n\n".join(paragraphs[:4]), "\n\n".join(paragraphs[4:])]


def test_a_long_paragraph_is_cut_between_sentences_and_keeps_its_heading():
    first, *others = passages("## Notes\n\n" + filler("a", 60))
    assert first.startswith("## Notes\n\nIn the")
    assert all(part.startswith("In the") and part.endswith(".") for part in others)


def test_each_part_of_a_table_has_its_header():
    rows = [f"| Plan {number} | {number} |" for number in range(300)]
    parts = passages(table(rows))
    assert len(parts) > 2
    assert all(part.startswith(HEADER) for part in parts)
    assert [row for part in parts for row in part.splitlines()[2:]] == rows


def test_each_part_of_a_wide_table_has_its_header_too():
    header = "| Length in metres " * 100 + "|\n" + "| --- " * 100 + "|\n"
    rows = [f"| {number} " * 100 + "|" for number in range(30)]
    parts = passages(header + "\n".join(rows))
    assert all(part.startswith(header) and len(part) <= 1.5 * len(header) for part in parts)
    assert [row for part in parts for row in part.splitlines()[2:]] == rows


def test_each_part_of_a_code_block_has_its_fences_and_no_line_is_lost():
    lines = [line for number in range(200) for line in (f"    stir({number}) | cool()", "")]
    parts = passages(code(lines, "> "))
    assert len(parts) > 2
    assert all(part.startswith("> ```python\n") and part.endswith("\n> ```") for part in parts)
    assert [line[2:] for part in parts for line in part.split("\n")[1:-1]] == lines


def test_a_row_longer_than_a_passage_stays_whole():
    row = f"| Wide | {filler('a', 30)} |"
    assert HEADER + row in passages(table(["| A | 1 |", row, "| B | 2 |"]))


def test_a_link_is_never_cut():
    link = "[the keeper. Of the tower](https://example.org/a.b)"
    assert all(not part.replace(link, "").strip() for part in passages(" ".join([link] * 200)))


def test_a_text_without_spaces_and_an_endless_line_of_code_are_still_bounded():
    assert {len(part) for part in passages("字" * 3 * PASSAGE_LENGTH)} == {PASSAGE_LENGTH}
    assert max(map(len, passages(code(["x" * 100_000])))) == MAX_PASSAGE_LENGTH


LENGTHS = st.lists(st.sampled_from([0, 5, 40, 40, 200, 700, 1450, 3000]), min_size=1, max_size=12)
BLOCKS = st.lists(st.tuples(st.sampled_from(["prose", "heading", "table", "code", "nested"]), LENGTHS), max_size=6)


@given(BLOCKS)
def test_any_section_is_cut_without_loss_and_between_rows_and_lines(blocks):
    written, wholes = [], []
    for kind, lengths in blocks:
        lines = [f"{len(written)}.{number} {('word ' * 600)[:length]}".strip() for number, length in enumerate(lengths)]
        if kind == "prose":
            written.append("\n".join(lines))
        elif kind == "heading":
            written.append("## Heading")
        else:
            lines = [f"| {line} | x |" for line in lines] if kind == "table" else lines
            written.append(table(lines) if kind == "table" else code(lines, "   " * (kind == "nested")))
            wholes += lines
    markdown = "\n\n".join(written)
    parts = passages(markdown)
    assert "".join(markdown[each.start : each.end] for each in cut(markdown)).replace("\n", "").replace(" ", "") == (
        markdown.replace("\n", "").replace(" ", "")
    )
    assert set(wholes) <= {line.strip() for part in parts for line in part.split("\n")}
    for part in parts:
        assert part.count("```") % 2 == 0
        assert len(part) <= PASSAGE_LENGTH or any(len(line) > 1400 and line in part for line in wholes)
        assert "| x |" not in part or re.search(rf"{re.escape(HEADER)}\| \d", part)


@given(st.lists(st.sampled_from(["```", "~~~", "|", "---", "\n", "\n\n", "> ", "# ", "[", "](", ")", "`", "x" * 900])))
def test_broken_markup_is_bounded_too(pieces):
    markdown = "".join(pieces * 6)
    assert all(len(part) <= MAX_PASSAGE_LENGTH for part in passages(markdown))
    assert sum(markdown[each.start : each.end].count("x") for each in cut(markdown)) == markdown.count("x")
