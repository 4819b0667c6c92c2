from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract import finishing
from sitedex.extract.reader import read_document
from tests.extract.formats.html.test_page import read

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown(body, head=""):
    sections = read(f"<main>{body}</main>", head, content_selector="main").sections
    return "\n\n".join(section.markdown or section.text for section in sections)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h2>Tides <code>in</code> C #</h2><p>One<br>two</p>Three", "## Tides `in` C \\#\n\nOne  \ntwo\n\nThree"),
        ("<ul><li>Ebb<ol><li>Out<li>Low</ol><li>Flood</ul>After", "- Ebb\n  1. Out\n  2. Low\n- Flood\n\nAfter"),
        ("<ol start=9><li><p>Run</p><pre>a\n b</pre><li>Rest</ol>", "9. Run\n\n   ```\n   a\n    b\n   ```\n10. Rest"),
        ("<blockquote><p>One<p>Two</blockquote>", "> One\n>\n> Two"),
        ("<p>See<a href=b#c> the <code>tide_table</code></a>.", "See [the `tide_table`](https://example.org/b#c)."),
        ("<a href='/a_(b)'><p>One</p></a>", "[One](<https://example.org/a_(b)>)"),
        ("Look!<a href=mailto:a@example.org>Mail</a>", "Look\\![Mail](mailto:a@example.org)"),
        ("<a href='javascript:go()'>Go</a> <code>a`b</code>", "Go `` a`b ``"),
        ("<p>1. Use &lt;b&gt;, *x* and snake_case if a &lt; b", "1\\. Use \\<b>, \\*x\\* and snake_case if a < b"),
        ("<pre><code class=language-py>if a:\n\n\tb  = '```'\n</code></pre>", "````py\nif a:\n\n\tb  = '```'\n````"),
        ("<div class=highlight-sql><div><pre>a<br>b<button>Copy</button></pre>", "```sql\na\nb\n```"),
        ("<pre><!-- --><code class=language-c>a</code></pre>", "```c\na\n```"),
        ("<pre data-lang=c><div>a</div><div>b<br></div><div>c</div></pre>", "```c\na\nb\nc\n```"),
    ],
)
def test_structure_is_kept(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><th>Port<th>Fee<tr><td>Oban<td>a|b", "| Port | Fee |\n| --- | --- |\n| Oban | a\\|b |"),
        ("<tr><td>A<td><p>B<p>C<tr><td><td>D", "|  |  |\n| --- | --- |\n| A | B C |\n|  | D |"),
        (
            "<thead><tr><td colspan=2>A<td>B</thead><tr><td rowspan=2>C<td>D<td>E<tr><td>F<td><pre>g  h</pre>",
            "| A |  | B |\n| --- | --- | --- |\n| C | D | E |\n|  | F | `g h` |",
        ),
        ("<caption>Fees</caption><tr><th>A<th>B", "Fees\n\n| A | B |\n| --- | --- |"),
        ("<tr><td>Menu<td><h1>Tides</h1>Text", "Menu\n\n# Tides\n\nText"),
        ("<tr><td>A<td><table><tr><th>B<th>C</table>", "A\n\n| B | C |\n| --- | --- |"),
        ("<tr><td>1<td><pre>a\nb</pre>", "1\n\n```\na\nb\n```"),
    ],
    ids=["header", "empty", "spans", "caption", "layout", "nested", "listing"],
)
def test_tables(rows, expected):
    assert markdown(f"<table>{rows}</table>") == expected


def test_links_are_resolved_against_the_base():
    assert markdown("<a href=b>B</a>", "<base href=/docs/>") == "[B](https://example.org/docs/b)"


def test_plain_text_is_not_stored_twice():
    assert [section.markdown for section in read("<p>Closed today.</p>").sections] == [""]


def test_a_section_that_is_cut_keeps_only_its_plain_text(monkeypatch):
    monkeypatch.setitem(finishing.LIMITS, "content", 12)
    sections = read("<h1>Ebb</h1><h1>Flood</h1><p>comes in</p>", content_selector="body").sections
    assert [(each.text, each.markdown) for each in sections] == [("Ebb", "# Ebb"), ("Flood\nco", "")]


def test_a_markdown_file_keeps_its_structure():
    text = "# Tides\n\n- [Ebb](ebb.md)\n- `flood()`\n\n| A | B |\n| --- | --- |\n| 1 | 2 |\n\n```sh\nls  -l\n```"
    download = Download("https://example.org/docs/a.md", text.encode(), media_type="text/markdown")
    [section] = read_document(download, ExtractSettings()).sections
    assert section.markdown == text.replace("ebb.md", "https://example.org/docs/ebb.md")


TAGS = "p li ul ol blockquote pre code h2 table tr td br".split()
PIECES = [*(f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")), "<a href=/x>", "</a>"]
TEXTS = [*map(escape, ["<b>", "&amp;", "[a](b)", "1.", "---", "~~", "a_b", *"*_`\\#>-+=|!: "]), "word"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES + TEXTS), max_size=15))
def test_rendered_markdown_shows_the_same_characters(pieces):
    for section in read("start " + "".join(pieces), content_selector="body").sections:
        shown = LexborHTMLParser(RENDERER.render(section.markdown or section.text)).body.text()
        assert "".join(shown.split()) == "".join(section.text.split()), section.markdown
