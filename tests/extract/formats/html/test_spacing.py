import pytest

from tests.extract.formats.html.test_page import read

STYLE = "<style>a{color:red}.row,.line{gap:1em;display:flex}.x .own{display: block}.tabs>span{display:block}</style>"


@pytest.mark.parametrize(
    "html",
    [
        "<p class=row><span>salt</span><b>marsh</b></p>",
        "<p class=tabs><span>salt</span><span>marsh</span></p>",
        "<p>salt<span class=own>marsh</span></p>",
        "<p><span style='display:inline-block'><b>salt</b></span>marsh</p>",
        "<p class='flex gap-2'><span>salt</span><span>marsh</span></p>",
        "<p><a href=/a>salt</a><a href=/b>marsh</a></p>",
        "<div><span class=tag>salt</span><span class=tag>marsh</span></div>",
        "<p><strong>salt</strong><span>Marsh</span></p>",
        "<p>salt<img src=dot.png>marsh</p>",
        "<p>salt<i class=icon></i>marsh</p>",
        "<dl><dt>salt</dt><dd>marsh</dd></dl>",
    ],
)
def test_words_that_are_shown_apart_stay_apart(html):
    assert read(html, STYLE).content.lower().split() == ["salt", "marsh"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>salt<b>marsh</b></p>", "saltmarsh"),
        ("<p class=row>salt<!-- -->marsh</p>", "saltmarsh"),
        ("<p>salt<wbr>marsh</p>", "saltmarsh"),
        ("<p><span class=c1>salt</span><span class=c1>marsh</span></p>", "saltmarsh"),
        ("<p><b>Salt</b><i>Marsh</i></p>", "SaltMarsh"),
        ("<p><span class=own>S</span>altmarsh</p>", "Saltmarsh"),
        ("<p><span class=a>tide.</span><span class=b>Table</span></p>", "tide.Table"),
        ("<code><span>salt</span><span>Marsh</span></code>", "saltMarsh"),
        ("<p>marsh<sup>as the old surveyors used to call it</sup>", "marsh as the old surveyors used to call it"),
    ],
)
def test_inner_tags(html, text):
    assert read(html, STYLE).content == text
