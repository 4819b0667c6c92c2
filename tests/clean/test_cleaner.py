from datetime import UTC, datetime

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy.event import listen

from sitedex.clean import cleaner, lexicon
from sitedex.clean.cleaner import Cleaner
from sitedex.config import CleanSettings
from sitedex.index.entry import CleanDocument
from sitedex.index.fields import BODY
from tests.support.search_index import Index, document

SENTENCE = "In 1987 this fucking jam was SHIT, said the utf8 covid-19 manual of 3,500.25 pages."


def clean(engine, source, url="https://example.org/", tags=(), **settings):
    return Cleaner(engine, CleanSettings(**settings)).clean(source, url=url, tags=tags)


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
    )
    cleaned = clean(engine, source, url="https://example.org/sh%69t-jam", tags=["shit"])
    assert b"shit" not in msgspec.json.encode(cleaned).lower()
    assert (cleaned.title, cleaned.content, cleaned.keywords) == ("**** jam", "**** **** jam", ["**** jam"])


def test_the_result_survives_json(engine):
    cleaned = clean(engine, document(SENTENCE, published_at=datetime(2024, 3, 5, tzinfo=UTC), metadata={"a": "b"}))
    assert msgspec.json.decode(msgspec.json.encode(cleaned), type=CleanDocument) == cleaned


def test_fields_have_their_weights(engine):
    source = document("jam pear", title="Jam", headings=["Jam"], description="fig", margins=["plum"])
    terms = clean(engine, source, url="https://example.org/quince/index.html").terms
    assert terms.frequencies == {"jam": 4.5, "fig": 1.5, "pear": 1, "plum": 0.25, "quinc": 0.25}


def test_text_past_the_limit_is_kept_but_not_indexed(engine, monkeypatch):
    monkeypatch.setattr(cleaner, "MAX_INDEXED_CHARACTERS", 12)
    cleaned = clean(engine, document("jam jam jam pear"))
    assert (cleaned.content, set(cleaned.terms.frequencies)) == ("jam jam jam pear", {"jam"})
    assert "first 12 characters" in cleaned.truncation
    assert clean(engine, document("jam")).truncation is None


def test_a_cleaner_that_has_forgotten_its_words_gives_the_same_result(engine, monkeypatch):
    monkeypatch.setattr(lexicon, "_MAX_REMEMBERED", 3)
    reused = Cleaner(engine, CleanSettings())
    first, second = (reused.clean(document(SENTENCE), url="https://example.org/", tags=[]) for _ in range(2))
    assert first == second


def test_lexicons_share_one_limit_and_keep_the_words_that_they_met_first(engine, monkeypatch):
    monkeypatch.setattr(lexicon, "_MAX_REMEMBERED", 12)
    lexicons, languages = lexicon.Lexicons(engine, CleanSettings()), ["en", "de", "fr"]
    [jam] = lexicons.of("en").read({BODY: "jam"})[BODY]

    for number in range(11):
        for language in languages:
            lexicons.of(language).read({BODY: f"id{number}"})

    assert sum(lexicons.of(language).size for language in languages) <= 12
    assert lexicons.of("en").read({BODY: "jam"})[BODY][0] is jam


def test_a_prepared_cleaner_gives_the_same_results_without_asking_the_database(engine):
    documents = {
        "https://example.org/17": document(SENTENCE, title="Cafe\u0301 jam", margins=["Page 17"]),
        "https://example.org/marmelade": document("Die Häuser am Fluss", language="de", headings=["Ufer"]),
    }
    wanted = [clean(engine, source, url) for url, source in documents.items()]
    statements = []
    listen(engine, "before_cursor_execute", lambda *arguments: statements.append(arguments[2]))
    prepared = Cleaner(engine, CleanSettings())

    prepared.prepare_for(documents)

    assert sum("analysis" in statement for statement in statements) == 2  # One for each language.
    assert [prepared.clean(source, url=url, tags=()) for url, source in documents.items()] == wanted
    assert sum("analysis" in statement for statement in statements) == 2


def test_documents_are_cut_into_the_same_words_as_queries(engine):
    keeps_all = Cleaner(engine, CleanSettings(noise_words=False, numbers=False, swear_words=False))

    @settings(max_examples=300, suppress_health_check=[HealthCheck.too_slow])
    @given(st.text("acZ19 .,-+#_'/\né\u0301\xadﬁ東京。—１İ") | st.text(st.characters(min_codepoint=32, codec="utf-8")))
    def check(text):
        terms = keeps_all.clean(document(text, language="sw"), url="https://example.org/", tags=[]).terms
        whole = Index(engine).sql("select lexeme from sitedex.words(%s) word, sitedex.stem(word, 'simple')", text)
        assert terms.wording.split() == [lexeme for (lexeme,) in whole]

    check()
