import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.extract.finishing import MAX_SECTIONS
from tests.extract.formats.html.test_page import read


def outline(body, **settings):
    sections = read(f"<main>{body}</main>", **settings).sections
    return [(section.anchor, section.headings, section.text) for section in sections]


@pytest.mark.parametrize("settings", [{}, {"content_selector": "main"}])
def test_a_section_runs_from_its_heading_to_the_next(settings):
    body = "Intro <h1>Tides</h1> Twice a day <h2 id=ebb>Ebb</h2> Out <h3>Slack</h3> Still <h2 id=flood>Flood</h2> In"
    assert outline(body, **settings) == [
        (None, [], "Intro"),
        (None, ["Tides"], "Tides\nTwice a day"),
        ("ebb", ["Tides", "Ebb"], "Ebb\nOut"),
        ("ebb", ["Tides", "Ebb", "Slack"], "Slack\nStill"),
        ("flood", ["Tides", "Flood"], "Flood\nIn"),
    ]


@pytest.mark.parametrize(
    "heading",
    [
        "<h2 id=ebb>Ebb<a href='#ebb'>¶</a></h2>",
        "<section id=ebb><span id=old></span><h2>Ebb</h2></section>",
        "<div id=ebb><div><div><h2>Ebb</h2></div></div></div>",
        "<h2><a name=ebb></a>Ebb</h2>",
        "<h2><a id=ebb href='#ebb'>#</a>Ebb</h2>",
        "<h2><span id=ebb>Ebb</span></h2>",
        "<a name=ebb></a> <h2>Ebb</h2>",
        "<a name=ebb><h2>Ebb</h2></a>",
        "<p><a name=ebb></a></p><hr><h2>Ebb</h2>",
        "<p>Tides\n<a name=ebb></a>\n<h2>Ebb</h2>",
        "<ul><li><a name=old></a>Tides<a name=ebb></a></ul><div><h2>Ebb</h2></div>",
        "<p>Tides<a name=ebb></a><dl><dt>Ebb</dl>",
        "<dl><dd>Tides<a name=ebb></a><dt>Ebb</dl>",
        "<dl><dt><a name=ebb>Ebb</a></dl>",
    ],
)
def test_each_way_of_naming_a_heading_gives_its_anchor(heading):
    assert outline(f"<p>Intro</p>{heading}")[1] == ("ebb", ["Ebb"], "Ebb")


def test_an_id_that_leads_elsewhere_is_no_anchor():
    body = "<div id=all><p>Intro</p><h2>Ebb</h2></div><h2 id=twice>Flood</h2><h2 id=twice>Slack</h2>"
    assert [anchor for anchor, _, _ in outline(body)] == [None, None, "twice", None]


def test_an_anchor_with_text_after_it_is_not_the_next_headings():
    assert [anchor for anchor, _, _ in outline("<p><a name=tides></a>Tides</p><h2>Ebb</h2>")] == [None, None]


def test_a_picture_at_the_end_is_in_the_last_section():
    assert outline("<h2 id=ebb>Ebb</h2><img alt='Mud at low water'>") == [("ebb", ["Ebb"], "Ebb\nMud at low water")]


def test_a_term_with_an_id_is_a_section_until_its_list_ends():
    body = """<h2 id=api>API</h2>
        <dl><dt id=Boat>Boat</dt><dd>Floats <dl><dt id=Boat.sail>sail()</dt><dd>Goes</dd></dl> well</dd>
        <dt><a id=entry class=indexterm></a>plain</dt><dd>Not linked</dd></dl> After"""
    assert outline(body)[1:] == [
        ("Boat", ["API", "Boat"], "Boat\nFloats"),
        ("Boat.sail", ["API", "Boat", "sail()"], "sail()\nGoes"),
        ("Boat", ["API", "Boat"], "well\nplain\nNot linked"),
        ("api", ["API"], "After"),
    ]


def test_the_last_section_allowed_takes_the_rest():
    sections = outline("".join(f"<h2>Part {number}</h2>" for number in range(MAX_SECTIONS + 2)))
    assert len(sections) == MAX_SECTIONS
    assert sections[-1][2].endswith(f"Part {MAX_SECTIONS + 1}")
    assert sections[-1][1] == []


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(["<h1>", "<h3 id=a>", "</h1>", "<dl>", "<dt id=b>", "<dd>", "</dl>", "<pre>", "<p>"])))
def test_sections_keep_every_word_in_order(tags):
    words = [f"w{number}" for number in range(len(tags) + 1)]
    body = " ".join(f"{word} {tag}" for word, tag in zip(words, [*tags, ""], strict=True))
    assert " ".join(text for _, _, text in outline(body)).split() == words
