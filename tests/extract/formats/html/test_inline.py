"""Powers, formulas, struck-out text, pictures and check boxes."""

from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.reader import read_document
from tests.extract.formats.html.test_main_text import ARTICLE, TITLE
from tests.extract.formats.html.test_markdown import RENDERER, markdown
from tests.extract.formats.html.test_page import PROSE, read

FRACTION = "<mi>Q</mi><mo>=</mo><mfrac><mi>V</mi><mi>t</mi></mfrac>"
ANNOTATED = rf"<math><semantics><mrow>{FRACTION}</mrow><annotation encoding=application/x-tex>Q = \frac{{V}}{{t}}"
ANNOTATED += "</annotation></semantics></math>"


def contents(html):
    """As a page and as a file."""
    return {read(f"<main>{html}</main>").content, "\n".join(section.text for section in Prose(html).sections)}


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>6</sup> cells, 10<sup>&minus;3</sup> m<sup>2</sup>", "10⁶ cells, 10⁻³ m²"),
        ("H<sub>2</sub>O, <sup>14</sup>C, 2<sup><i>n</i>+1</sup>", "H₂O, ¹⁴C, 2ⁿ⁺¹"),
        ("2<sup>k</sup>, V<sub>max</sub>, 10<sup>3.5</sup>, C<sub>n</sub>H", "2^k, V_max, 10^(3.5), C_(n)H"),
        ("2<sup>2<sup>k</sup></sup>", "2^(2^k)"),
        ("1<sup>st</sup>, XIX<sup>e</sup>, M<sup>me</sup>, x<sup>e</sup>", "1st, XIXe, Mme, x^e"),
        ("Tide<sup>TM</sup> Ebb<sup>®</sup> free<sup>*</sup>", "Tide™ Ebb® free*"),
        ("5<sup><a href=#n>12</a></sup> eels<a href=#m><sup>a</sup></a>", "5[12] eels[a]"),
        ("10<span style='vertical-align: super'>6</span>", "10⁶"),
        ('<style>p{top:0}.c2{top:0;vertical-align:sub}</style>CO<span class="c2">2</span>', "CO₂"),
        ("<pre>x<sup>2</sup></pre>", "x²"),
        ("holds <del>100</del><ins>600</ins> cups", "holds ~~100~~ 600 cups"),
        ("was<s> $9 <b>each</b> </s>now", "was ~~$9 each~~ now"),
        ("<strike><p>One<br>two</p><ul><li>Three</ul></strike>", "~~One~~\n~~two~~\n~~Three~~"),
        ("<p style='text-decoration: line-through'>Old</p><b class=line-through>Older</b>", "~~Old~~\n~~Older~~"),
        ("<ul><li><input type=checkbox checked> Jars<li><input type=checkbox><p>Lids</ul>", "[x] Jars\n[ ] Lids"),
    ],
)
def test_what_is_marked_in_the_text(html, text):
    assert contents(html) == {text}


@pytest.mark.parametrize(
    "html",
    [
        f"<span class=katex><span>{ANNOTATED}</span><span aria-hidden=true>Q=tV</span></span>",
        f"<span><span style='display:none'>{ANNOTATED}</span><img aria-hidden=true alt='Q is V by t'></span>",
        r"<math alttext='{\displaystyle Q = \frac{V}{t}}'><mi>Q</mi></math>",
        r"<script type=math/tex>Q = \frac{V}{t}</script>",
        f"<span class=MathJax_Preview>Q</span><span class=MathJax><nobr aria-hidden=true>Q=Vt</nobr><math>{FRACTION}"
        r"</math></span><script type=math/tex>Q = \frac{V}{t}</script>",
        r"<mjx-container><mjx-math data-latex='Q = \frac{V}{t}'><mjx-c>Q</mjx-c></mjx-math></mjx-container>",
        r"<span class=arithmatex>\(Q = \frac{V}{t}\)</span>",
        r"$Q = \frac{V}{t}$<script src=/katex.min.js></script>",
        r"<img class=math src=a.png alt='Q = \frac{V}{t}'>",
    ],
    ids=["katex", "mediawiki", "alttext", "script", "mathjax 2", "mathjax 4", "unset", "typesetter", "picture"],
)
def test_a_formula_stands_once_as_tex(html):
    assert markdown(f"<p>So {html} flows</p>") == r"So $Q = \frac{V}{t}$ flows"


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        (FRACTION, r"Q=\frac{V}{t}"),
        ("<msubsup><mi>x</mi><mi>i</mi><mn>10</mn></msubsup><mi>y</mi>", "x_i^{10} y"),
        ("<msqrt><mi>sin</mi><mi>x</mi></msqrt><mroot><mn>8</mn><mn>3</mn></mroot>", r"\sqrt{ sin x}\sqrt[3]{8}"),
        ("<mover><mi>x</mi><mo>¯</mo></mover><mtext>at 5%</mtext>", r"\bar{x}\text{at 5\%}"),
        (
            "<mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>3</mtd></mtr></mtable>",
            r"\begin{matrix} 1 & 2 \\ 3 \end{matrix}",
        ),
        ("<mrow>" * 2000 + "<mi>x</mi>", "x"),
    ],
    ids=["fraction", "scripts", "roots", "accent", "matrix", "deep"],
)
def test_mathml_is_translated(mathml, tex):
    drawn = f"<mjx-container><svg aria-hidden=true></svg><math display=block>{mathml}</math></mjx-container>"
    assert contents(drawn) == {f"$${tex}$$"}


def test_prices_and_code_are_no_formulas():
    text = markdown(r"<p>From $5 to $9_a, <code>\(x\)</code></p><script src=/mathjax.js></script>")
    assert text == r"From $5 to $9_a, `\(x\)`"


def test_a_markdown_file_keeps_its_marks():
    text = "Now ~~100~~ $a_1 * b_2 * \\{c\\}$ for $5 or $9\n\n$$x^2$$\n\n- [x] Jars\n- [ ] Lids"
    download = Download("https://example.org/a.md", text.encode(), media_type="text/markdown")
    [section] = read_document(download, ExtractSettings()).sections
    assert section.markdown == text


TEX = st.lists(st.sampled_from(["<b>", "<", "`", "![", "[", "]", "(/y)", "\\", "a", " ", "$", "|"]), max_size=5)
FORMULAS = TEX.map(lambda signs: f'<math alttext="{escape("".join(signs))}"></math>')
OTHERS = st.sampled_from(
    ["<del>", "</del>", "<code>&lt;b></code>", "(/y)", "!", "<sup>", "</sup>", "<input type=checkbox>"]
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(FORMULAS | OTHERS, max_size=6))
def test_no_formula_becomes_a_tag_or_a_link(pieces):
    shown = LexborHTMLParser(RENDERER.render(markdown("start " + "".join(pieces))))
    assert shown.css("b, a, img") == []


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<img src=a.png alt=oui>", "oui"),
        ("<a href=/about><img src=a.png title=Supported></a>", "Supported"),
        ("<svg><title>Not included</title></svg>", "Not included"),
        ("<span role=img aria-label=partly><svg></svg></span>", "partly"),
        ("<i class='fa fa-check fa-2x'>&nbsp;</i>", "✓"),
        ("<p><svg class='octicon octicon-x' aria-hidden=true></svg></p>", "✗"),
        ("<svg><use href=/icons.svg#i-close></use></svg>", "✗"),
        ("<span><svg><path d='M21 7 9 19l-5.5-5.5 1.41-1.41L9 16.17 19.59 5.59z'/></svg></span>", "✓"),
        ("<img src=/img/tick.gif> since May", "✓ since May"),
        ("<div class=check></div>", "✓"),
        ("<i class='fa fa-minus'></i>", "–"),
        ("<svg class='bi bi-dash-lg'></svg>", "–"),
        ("<span><svg><path d='M19 13H5v-2h14z'/></svg></span>", "–"),
        ("<i class='fa fa-plus-minus'></i>2", "2"),
        ("<input type=checkbox checked>", "[x]"),
        ("<div role=checkbox aria-checked=false></div>", "[ ]"),
        ("<img src=flag.png alt=Norway> Norway", "Norway"),
        ("<span class='css-1x2b no-print translate-x-2'></span>-", "-"),
    ],
)
def test_a_cell_says_what_it_shows(cell, text):
    assert markdown(f"<table><tr><th>Extra<th>Gold<tr><td>Post<td>{cell}</table>").endswith(f"| Post | {text} |")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ul><li><label><input type=checkbox checked><span></span></label> Jars</ul>", "- [x] Jars"),
        ("<ul class=inline-task-list><li class=checked>Jars<li>Lids</ul>", "- [x] Jars\n- [ ] Lids"),
        ("<ul><li><i class=icon-tick></i> Jars<li><div><i class=icon-cross></i></div>Lids</ul>", "- ✓ Jars\n- ✗ Lids"),
        ("<ul><li><i class=fa-minus></i> Jars</ul><h2>Lids <i class=icon-minus></i></h2>", "- Jars\n\n## Lids"),
        ("<div role=row><div role=cell>Post</div><div role=cell><i class=fa-minus></i></div></div>", "Post\n\n–"),
        ("<input type=checkbox id=menu><div><i class=fa-times></i></div><p>Jars", "Jars"),
        ("<p>Press <img src=a.png alt=Save>, then wait <img src=b.png alt=🙂>", "Press Save, then wait 🙂"),
    ],
)
def test_marks_stand_with_their_text(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    "picture",
    [
        "<p><img src=a.png alt='A weir with three gates'></p>",
        "<a href=/large/a.png><img src=a.png alt='A weir with three gates'></a>",
        "<svg role=img><title>A weir with three gates</title><text>1</text></svg>",
        "<canvas role=img aria-label='A weir with three gates'></canvas>",
        "<figure><img alt='A weir with three gates'><figcaption>A weir with three gates</figcaption></figure>",
    ],
)
def test_a_picture_gives_its_description_once(picture):
    assert contents(f"<p>Before</p>{picture}") == {"Before\nA weir with three gates"}


@pytest.mark.parametrize(
    "picture",
    [
        "<img alt='https://example.org/_images/weir.png'>",
        "<img alt='Harbour Office logo'>",
        "<img alt='The head of the office' width=40>",
        "<a href=/builds><img alt='All tests are passing'></a>",
    ],
)
def test_decoration_gives_nothing(picture):
    assert contents(f"<p>Before</p>{picture}<p>After</p>") == {"Before\nAfter"}


def test_amid_clutter_a_diagram_is_main_text_and_a_photo_a_margin():
    pictures = "<img alt='A chart of the crossings'><img alt='Gulls behind the stern'>"
    document = read(ARTICLE.replace(PROSE, PROSE + pictures), TITLE)
    assert "A chart of the crossings\nFares" in document.content
    assert "Gulls behind the stern" in document.margins
