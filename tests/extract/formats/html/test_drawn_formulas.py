"""Formulas of which a page has only the drawing. The markup has the shape of the typesetters' output."""

import random

import pytest

from tests.extract.formats.html.test_page import read


def span(name, *children):
    return f'<span class="{name}">{"".join(children)}</span>'


def stack(name, *rows, is_deep=False, before=""):
    cells = "".join(
        f'<span style="top:-{3 - n}em"><span style="height:3em"></span>{row}</span>' for n, row in enumerate(rows)
    )
    table = span("vlist-r", span("vlist", cells), span("vlist-s", "\u200b"))
    return span(name, before, span("vlist-t vlist-t2" if is_deep else "vlist-t", table))


def small(text):
    return span("katex-sizing size3", text)


def katex(drawing):
    return span("katex", span("katex-html", drawing))


def box(name, *children):
    return f"<mjx-{name}>{''.join(children)}</mjx-{name}>"


def letter(sign):
    return box("mi", f'<mjx-c class="mjx-c{ord(sign):X} TEX-I"></mjx-c>')


def group(name, *children):
    return f'<g data-mml-node="{name}">{"".join(children)}</g>'


def glyph(sign, y=0):
    return f'<g data-mml-node="mi" transform="translate(9,{y})"><use data-c="{ord(sign):X}"></use></g>'


def formula(html):
    return read(f"<main><p>So {html} flows</p></main>").content.removeprefix("So ").removesuffix(" flows")


@pytest.mark.parametrize(
    ("drawing", "tex"),
    [
        ("10" + stack("msupsub", small("6")), "10^6"),
        ("x" + stack("msupsub", small("i"), is_deep=True), "x_i"),
        ("x" + stack("msupsub", small("i"), small("10"), is_deep=True), "x_i^{10}"),
        (stack("mfrac", small("t"), span("frac-line"), small("V")), r"\frac{V}{t}"),
        (stack("mfrac", small("k"), small("n")), r"\binom{n}{k}"),
        (stack("mord sqrt", "8", "<svg></svg>", before=stack("root", small("3"))), r"\sqrt[3]{8}"),
        (stack("mop op-limits", small("i"), span("op-symbol", "∑"), small("n")), "∑_i^n"),
        (stack("mord accent", span("mord", "x"), span("accent-body", "ˉ")), r"\bar{x}"),
        (
            span("mop", "sin") + span("mord", "x") + span("mrel", "\ue020") + "=" + span("mord text", "5%"),
            r"sin x\not =\text{5\%}",
        ),
        (
            span("mtable", stack("col-align-c", "1", "3"), stack("col-align-c", "2")),
            r"\begin{matrix} 1 & 2 \\ 3 \end{matrix}",
        ),
        (stack("mord", "5", "<svg><line/></svg>") + stack("mord", "6", span("sout")), r"\cancel{5}\cancel{6}"),
        ("<span>" * 2000 + "x" + "</span>" * 2000, "x"),
    ],
    ids=[
        "power",
        "index",
        "both",
        "fraction",
        "binomial",
        "root",
        "limits",
        "accent",
        "words",
        "matrix",
        "struck",
        "deep",
    ],
)
def test_katex(drawing, tex):
    assert formula(katex(drawing)) == f"${tex}$"
    assert formula(span("katex-display", katex(drawing))) == f"$${tex}$$"


def test_what_mathml_strikes_out_is_marked():
    struck = '<menclose notation="updiagonalstrike"><mn>5</mn></menclose><menclose notation="box"><mn>6</mn></menclose>'
    assert formula(f"<math>{struck}</math>") == r"$\cancel{5}6$"


@pytest.mark.parametrize(
    ("html", "svg", "tex"),
    [
        (
            box("msubsup", letter("𝑥"), box("script", letter("2"), box("spacer"), letter("𝑖"))),
            group("msubsup", glyph("𝑥"), glyph("2", 363), glyph("𝑖", -284)),
            "x_i^2",
        ),
        (
            box("mfrac", box("frac", box("num", letter("V")), box("dbox", box("line"), box("den", letter("t"))))),
            group("mfrac", glyph("V"), glyph("t"), "<rect></rect>"),
            r"\frac{V}{t}",
        ),
        (
            box("mroot", box("root", letter("3")), box("sqrt", box("surd", letter("√")), box("box", letter("8")))),
            group("mroot", f"<g>{glyph('8')}</g>", glyph("3"), glyph("√")),
            r"\sqrt[3]{8}",
        ),
        (
            box("munderover", box("over", letter("n")), box("box", box("munder", letter("∑"), letter("i")))),
            group("munderover", glyph("∑"), glyph("i", -900), glyph("n", 900)),
            "∑_i^n",
        ),
    ],
    ids=["scripts", "fraction", "root", "limits"],
)
def test_mathjax_without_mathml(html, svg, tex):
    assert formula(box("container", box("math", html))) == f"${tex}$"
    assert formula(box("container", f"<svg>{group('math', svg)}</svg>")) == f"${tex}$"


def test_mathjax_4_gives_its_tex_once_and_not_its_speech():
    part = f"<svg><g data-mml-node=math data-latex='E = mc^2'>{glyph('E')}</g></svg>"
    speech = "<mjx-speech role=img aria-label='E equals m c squared'></mjx-speech>"
    assert formula(box("container", part, part, speech)) == "$E = mc^2$"


def test_no_odd_drawing_costs_the_text_around_it():
    names = ["mfrac", "msupsub", "sqrt", "mtable", "x-arrow", "msubsup", "munderover", "mroot", "over", "mi", "text"]

    def drawing(chance, depth):
        if not depth:
            return chance.choice(["", "x", "<!-- -->", small("2"), letter("\ud800"), glyph("y")])
        parts = [drawing(chance, depth - 1) for _ in range(chance.randrange(4))]
        return chance.choice([span, stack, box])(chance.choice(names), *parts)

    for seed in range(200):
        html = drawing(random.Random(seed), 3)
        content = read(f"<main><p>So {katex(html)}<p>{box('container', html)}<p>it flows</main>").content
        assert (content[:2], content[-8:]) == ("So", "it flows"), seed
