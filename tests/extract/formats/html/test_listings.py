import pytest

from tests.extract.formats.html.test_markdown import markdown
from tests.extract.formats.html.test_page import read

CODE = "stir(pot)\n  taste()"


def lines(template, separator="\n"):
    return separator.join(template.format(n=n, code=code) for n, code in enumerate(CODE.split("\n"), 41))


@pytest.mark.parametrize(
    "html",
    [
        f"<table><tr><td class=linenos><div><pre>41\n42</pre></div><td><div><pre>{CODE}</pre></div></table>",
        f"<table><tr><td><pre><code>41\n42\n</code></pre><td><pre>{CODE}</pre></table>",
        f"<pre><code><table><tr><td><pre>41\n42\n</pre><td><pre>{CODE}\n</pre></table></code></pre>",
        f"<pre><table>{lines('<tr><td>{n}<td>{code}', '')}</table></pre>",
        f"<div><pre>{CODE}</pre><div aria-hidden=true><span>41</span><br><span>42</span></div></div>",
        f"<pre>{lines('<span class=linenos>{n}</span>{code}')}</pre>",
        "<pre>" + lines('<span class="ln">{n}</span>{code}') + "</pre>",
        f"<pre>{lines('<span style=user-select:none><a>{n}</a></span>{code}')}</pre>",
        f"<pre>{lines('<div><span>{n}</span><div>{code}</div></div>', '')}</pre>",
        f"<pre>{lines('<span><span>{n}</span><span>{code}</span></span>')}</pre>",
    ],
    ids=["table", "plain table", "inner table", "rows", "beside", "named", "short name", "styled", "boxes", "run in"],
)
def test_line_numbers_are_gone(html):
    assert read(f"<main>{html}</main>").content == CODE


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<pre><span><span>1</span><span> eel</span></span>\n<span><span>2</span><span> cod</span></span></pre>",
            "1 eel\n2 cod",
        ),
        ("<pre>print(1)\nprint(2)</pre><pre>1\n2</pre>", "print(1)\nprint(2)\n1\n2"),
        ("<table><tr><td>1<td><pre>stir()</pre></table>", "1\nstir()"),
    ],
    ids=["data", "output", "step"],
)
def test_other_numbers_stay(html, text):
    assert read(f"<main>{html}</main>").content == text


@pytest.mark.parametrize(
    ("html", "code"),
    [
        ("a\n<span class='line diff remove'>b</span>\n<span class='line diff add'>c</span>", " a\n-b\n+c"),
        ("<div>a</div><div class='ec-line del'><div>b</div></div><div>c</div>", " a\n-b\n c"),
        (" a\n<del>-b</del>\n<ins>+c</ins>", " a\n-b\n+c"),
        ("- a\n<del>- b\n</del>- c", " - a\n-- b\n - c"),
        ("wait(<del>3</del><ins>5</ins>)", "wait(~~3~~5)"),
    ],
    ids=["classes", "boxes", "signed", "yaml", "part"],
)
def test_changed_lines_are_marked(html, code):
    assert markdown(f"<pre>{html}</pre>") == f"```\n{code}\n```"
