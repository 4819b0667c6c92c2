import re
import weakref
from datetime import UTC, datetime

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy.event import listen

from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings
from sitedex.document import Section
from sitedex.index.analysis import lexicon
from sitedex.index.analysis.stems import DatabaseStems
from sitedex.index.analysis.verdicts import Verdict
from sitedex.index.entry import CleanDocument
from tests.support.search_index import Index, document

SENTENCE = "In 1987 this fucking jam was SHIT, said the utf8 covid-19 manual of 3,500.25 pages."


def clean(engine, source, url="https://example.org/", tags=(), link_texts=(), **settings):
    return Cleaner(DatabaseStems(engine), CleanSettings(**settings)).clean(
        [CrawledDocument(source, url, tags, link_texts)]
    )[0]


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({}, "jam said utf8 covid-19 manual pages"),
        ({"numbers": False}, "1987 jam said utf8 covid-19 manual 3,500.25 pages"),
        ({"noise_words": False}, "In this jam was said the utf8 covid-19 manual of pages"),
        ({"swear_words": False}, "fucking jam SHIT said utf8 covid-19 manual pages"),
        ({"extra_noise_words": ["Said"], "extra_swear_words": ["jam"]}, "utf8 covid-19 manual pages"),
        ({"keep_words": ["The", "1987", "shit"]}, "1987 jam SHIT said the utf8 covid-19 manual pages"),
    ],
)
def test_each_rule_obeys_its_settings(engine, settings, wanted):
    assert clean(engine, document(SENTENCE), **settings).clean_text == wanted


@pytest.mark.parametrize(
    ("language", "wanted"), [("de", "the Haus"), ("en", "das Haus"), (None, "das Haus"), ("sw", "das the Haus")]
)
def test_noise_words_are_those_of_the_language(engine, language, wanted):
    assert clean(engine, document("das the Haus", language=language)).clean_text == wanted


def test_no_swear_word_is_left_outside_the_url(engine):
    source = document(
        "sh\xadit sh\u200dit jam",
        title="Shit jam",
        description="shit",
        keywords=["shit", "shit jam"],
        author="A. Shit",
        metadata={"shit": "shit"},
        headings=["shit"],
        margins=["shit"],
        fields={"one": "shit", "many": ["shit"]},
    )
    source.sections.append(Section("jam", headings=["shit"]))
    cleaned = clean(engine, source, url="https://example.org/sh%69t-jam", tags=["shit"], link_texts=["shit"])
    assert b"shit" not in msgspec.json.encode(cleaned).lower()
    shown = cleaned.document
    assert (shown.title, shown.content, shown.keywords) == ("**** jam", "**** **** jam\njam", ["**** jam"])


def test_the_result_survives_json(engine):
    cleaned = clean(engine, document(SENTENCE, published_at=datetime(2024, 3, 5, tzinfo=UTC), metadata={"a": "b"}))
    assert msgspec.json.decode(msgspec.json.encode(cleaned), type=CleanDocument) == cleaned


def test_a_digest_is_the_one_that_releases_have_stored(engine):
    source = document(SENTENCE, title="Jam", fields={"fruit": ["fig"]}, published_at=datetime(2024, 3, 5, tzinfo=UTC))
    assert clean(engine, source, tags=["preserves"]).digest == 8108964306163555620


def test_fields_have_their_weight_classes_in_the_search_vector(engine):
    source = document("jam pear", title="Jam", headings=["Jam"], description="fig", margins=["plum"])
    vector = clean(engine, source, url="https://example.org/quince/index.html").terms.search_vector
    assert re.sub(r"[\d']", "", vector) == "jam:A,B,C fig:B pear:C quinc:D plum:D"


def test_each_passage_knows_where_its_masked_text_stands_after_its_heading(engine):
    sections = [
        Section("Cafe\u0301 fucking jam"),
        Section("Figs\nand pears", "figs", ["Figs"]),
        Section("End", None, ["End"]),
    ]
    cleaned = clean(engine, document(sections=sections))
    content, passages = cleaned.document.content.encode(), cleaned.terms.passages
    assert [content[each.start :][: each.length].decode() for each in passages] == ["Café **** jam", "and pears", ""]
    assert [each.is_only_heading for each in passages] == [False, False, True]


def test_a_cleaner_that_has_forgotten_its_words_gives_the_same_result(engine, monkeypatch):
    monkeypatch.setattr(lexicon, "_MAX_REMEMBERED", 3)
    reused = Cleaner(DatabaseStems(engine), CleanSettings())
    first, second = (reused.clean([CrawledDocument(document(SENTENCE), "https://example.org/")]) for _ in range(2))
    assert first == second


def test_lexicons_share_one_limit_and_keep_the_words_that_they_met_first(engine, monkeypatch):
    monkeypatch.setattr(lexicon, "_MAX_REMEMBERED", 12)
    lexicons = lexicon.Lexicons(
        lambda code: lexicon.Lexicon(DatabaseStems(engine), code, lambda _: Verdict.KEEP, is_strict=False)
    )
    languages = ["en", "de", "fr"]

    def read(language, word):
        known = lexicons.of(language)
        known.learn([[word]])
        return known.read([], [[word]])[1][0][0]

    jam = read("en", "jam")
    for number in range(11):
        for language in languages:
            read(language, f"id{number}")

    assert sum(lexicons.of(language).size for language in languages) <= 12
    assert read("en", "jam") is jam


def test_documents_that_are_cleaned_together_give_the_same_results_with_one_query_for_a_language(engine):
    documents = {
        "https://example.org/17": document(SENTENCE, title="Cafe\u0301 jam", margins=["Page 17"]),
        "https://example.org/marmelade": document("Die Häuser am Fluss", language="de", headings=["Ufer"]),
        "https://example.org/figs": document("Ripe figs", title="Figs - Fruit | Orchard"),
    }
    wanted = [clean(engine, source, url) for url, source in documents.items()]
    statements = []
    listen(engine, "before_cursor_execute", lambda *arguments: statements.append(arguments[2]))
    batch = [CrawledDocument(source, url) for url, source in documents.items()]

    assert Cleaner(DatabaseStems(engine), CleanSettings()).clean(batch) == wanted
    assert sum("analysis" in statement for statement in statements) == 2


def test_documents_are_cut_into_the_same_words_as_queries(engine):
    keeps_all = Cleaner(DatabaseStems(engine), CleanSettings(noise_words=False, numbers=False, swear_words=False))

    @settings(max_examples=300, suppress_health_check=[HealthCheck.too_slow])
    @given(st.text("acZ19 .,-+#_'/\né\u0301\xadﬁ東京。—１İ") | st.text(st.characters(min_codepoint=32, codec="utf-8")))
    def check(text):
        passages = keeps_all.clean([CrawledDocument(document(text, language="sw"), "https://example.org/")])[
            0
        ].terms.passages
        typed = "select word from unnest(sitedex.query_words(%s, false, '{}')) where kind = 'word' order by first_place"
        whole = Index(engine).sql(f"select lexeme from ({typed}) as typed, sitedex.stem(word, 'simple')", text)
        assert [lexeme for each in passages for lexeme in each.body.partition("\n")[0].split()] == [
            lexeme for (lexeme,) in whole
        ]

    check()


def test_a_cleaner_gives_up_its_memory_without_the_garbage_collector(engine):
    cleaner = Cleaner(DatabaseStems(engine), CleanSettings(), [["jam", "preserve"]])
    cleaner.clean([CrawledDocument(document(SENTENCE), "https://example.org/")])
    remains = weakref.ref(cleaner)

    del cleaner

    assert remains() is None
