"""Words are found as people write them."""

import pytest

from tests.support.search_index import Index, document


@pytest.fixture
def index(engine):
    return Index(engine)


def found(index, wanted):
    return {query: " ".join(sorted(index.finds(query))) for query in wanted}


def first(index, wanted):
    return {query: "".join(index.ranked(query)[:1]) for query in wanted}


def test_numbers_and_noise_words_are_found_although_cleaning_removes_them(index):
    index.add(
        {
            "codes": "State 23505 means a duplicate. See PEP 8 for port 5432.",
            "clause": "Rows are put together with GROUP BY when a value is not null.",
            "loose": "By the group of null values, it is not done.",
        }
    )
    wanted = {"23505": "codes", "pep 8": "codes", "pep 9": "", '"group by"': "clause", '"is not null"': "clause"}
    assert found(index, wanted) == wanted
    assert index.ranked("group by") == index.ranked("is not null") == ["clause", "loose"]
    assert index.sql("select from sitedex.documents where clean_text ~ '23505' or search_vector @@ '23505'") == []


def test_a_name_is_found_whole_and_by_its_parts(index):
    index.add({"camel": "Call getUserName now.", "snake": "Set max_wal_size.", "dotted": "Use os.path.join here."})
    wanted = dict.fromkeys(["getUserName", "getusername", "user name", "get_user_name"], "camel")
    wanted |= dict.fromkeys(["max_wal_size", "maxWalSize", "wal size", "max-wal-size"], "snake")
    wanted |= dict.fromkeys(["os.path.join", "path.join", "join"], "dotted")
    assert found(index, wanted) == wanted


def test_a_hyphen_may_be_put_in_or_left_out(index):
    index.add({"a": "The Wi-Fi is down.", "b": "Send an email."})
    wanted = {"wifi": "a", "wi-fi": "a", "wi fi": "a", "e-mail": "b"}
    assert found(index, wanted) == wanted


def test_punctuation_that_is_a_names_point_counts(index):
    index.add(
        {
            "dunder": "Define __init__ on the class, as the long guide for new people says.",
            "init": "Run init, and then init again.",
            "call": "The function now() gives the time of day in the session's zone.",
            "now": "Now, now, not now.",
            "arrow": "Use ->> for text.",
            "short": "Use -> for JSON.",
        }
    )
    wanted = {"__init__": "dunder", "init": "init", "now()": "call", "->>": "arrow", "->": "short"}
    assert first(index, wanted) == wanted


def test_a_hyphen_excludes_a_word_unless_that_is_a_flag(index):
    index.add({"flags": "commit -m text, --amend or -delete", "plain": "commit the draft, m and all"})
    wanted = dict.fromkeys(["commit -m", "commit --amend", "commit -delete", "commit -draft"], "flags")
    wanted |= {'commit -"delete"': "plain"}
    assert first(index, wanted) == wanted
    assert index.ranked("commit -draft") == ["flags"]


def test_a_version_is_found_by_its_series(index):
    index.add({"a": "Released as v3.11.2 today.", "b": "Released as 3.1 today."})
    wanted = {"3.11.2": "a", "3.11": "a", "v3.11.2": "a", "3.1": "b"}
    assert found(index, wanted) == wanted


def test_a_compound_is_found_by_its_parts_and_ranks_below_the_word_itself(index):
    texts = {"whole": "Die Versicherung zahlt.", "end": "Die Krankenversicherung zahlt.", "other": "Der Hund bellt."}
    index.add({path: document(text, language="de") for path, text in texts.items()} | {"en": "A blackbird sings."})
    assert index.ranked("Versicherung") == ["whole", "end"]
    assert index.ranked('"Versicherung"') == ["whole"]
    assert index.ranked("bird") == []


def test_letters_that_differ_only_by_keyboard_are_one(index):
    index.add({"persian": document("کتاب فارسی", language="fa"), "arabic": document("كتاب", language="ar")})
    wanted = {"کتاب": "arabic persian", "كتاب": "arabic persian", "فارسي": "persian"}
    assert found(index, wanted) == wanted


def test_an_identifier_keeps_its_swear_word_which_cannot_be_searched_for(index):
    index.add({"a": "Fill mp_ass_subscript first."})
    assert index.sql("select content from sitedex.documents") == [("Fill mp_ass_subscript first.",)]
    wanted = {"mp_ass_subscript": "a", "ass": ""}
    assert found(index, wanted) == wanted


def test_the_tsquery_fits_the_search_vector(index):
    index.add({"a": "The well-known café calls os.path.join.", "b": document("Die alten Häuser", language="de")})
    wanted = {"café": "a", "cafe": "a", "os.path.join": "a", "the well-known": "a", "Haus": "b", "known-well": ""}
    wanted |= {"café -calls": "", "": "", "'\\": ""}
    query = "select right(url, 1) from sitedex.documents where search_vector @@ sitedex.tsquery(%s)"
    assert {text: "".join(path for (path,) in index.sql(query, text)) for text in wanted} == wanted
