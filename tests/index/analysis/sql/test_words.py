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


def test_a_flag_may_be_typed_with_one_hyphen_too_few(index):
    index.add({"push": "Run jam push --force to overwrite.", "list": "Run jam list before you push by force."})
    assert index.ranked("jam push -force") == ["push", "list"]
    assert index.ranked("jam push -overwrite") == ["list"]


def test_a_chain_is_found_whole_and_by_its_names(index):
    index.add(
        {
            "whole": r"Type \timing, see $HOME/bin or /etc/max_wal_size, use @cache, and ask ada.miller@example.org.",
            "parts": "Timing is timing, home is home, a cache is a cache. Ada Miller: tom.miller@example.org, ada.",
            "path": "The bin is at home, etc. Set max_wal_size, and max_wal_size again.",
        }
    )
    chains = ["\\timing", "$HOME", "$HOME/bin", "@cache", "/etc/max_wal_size", "ada.miller@example.org"]
    assert first(index, chains) == dict.fromkeys(chains, "whole")
    wanted = {"ada.miller@example.org": "whole", "maxWalSize": "path whole", "timing": "parts whole"}
    assert found(index, wanted) == wanted
    assert index.ranked("\\tim", typing=True)[0] == "whole"


def test_a_chain_does_not_show_what_cleaning_hides(index):
    index.add({"a": "Pay $500 on 12/24 to acme/shop."}, strict=True, extra_noise_words=["acme"])
    wanted = {"$500": "", "12/24": "", "shop": "a"}
    assert found(index, wanted) == wanted
    assert index.sql("select word from sitedex.word where word ~ '[$/]'") == []


def test_small_signs_do_not_hide_a_word_or_change_a_number(index):
    texts = {"notes": "Hot porridge² with Samovex™, Jamly® and ³Häuser₄.", "power": "Some 10⁶ or 1½ cells."}
    index.add(texts | {"formula": "Pure H₂O on 5 m² and CO₂.", "plain": "Pure H2O water in room 106 or 11."})
    wanted = dict.fromkeys(['"hot porridge"', "porridge²", "Samovex", "Samovex™", "Jamly", "Häuser"], "notes")
    wanted |= dict.fromkeys(["10⁶", "10^6"], "power") | dict.fromkeys(["106", "11"], "plain")
    wanted |= dict.fromkeys(["m2", "m²", "m^2", "co2"], "formula")
    wanted |= dict.fromkeys(["H2O", "H₂O", '"pure H2O"'], "formula plain")
    assert found(index, wanted) == wanted


def test_vietnamese_syllables_count_as_pairs_with_or_without_tones(index):
    rest = "trong thành phố này có rất nhiều người"
    texts = {"apart": f"sinh ra, học hỏi, sinh sống, học nghề {rest}", "pair": f"một số em học sinh đến từ xa {rest}"}
    texts |= {str(number): "học nghề, sinh sống" for number in range(5)}
    index.add({path: document(text, language="vi") for path, text in texts.items()})
    queries = [f"học sinh {rest}", "hoc sinh trong thanh pho nay co rat nhieu nguoi"]
    assert first(index, queries) == dict.fromkeys(queries, "pair")


def test_a_query_has_the_triples_of_thai_letters_that_a_document_has(index):
    index.add({"a": document("ห้องสมุดเปิดทุกวัน", language="th")})
    joined = """
        select lexeme from unnest(sitedex.query_terms(%s, false, array(select id from sitedex.site)))
        where (word).kind = 'joined' order by (word).slot
    """
    assert index.sql(joined, "สมุดดี เปิด") == [("สมุ",), ("มุด",), ("เปิ",), ("ปิด",)]
    assert index.finds("สมุด") == {"a"}


def test_the_commonest_completion_is_found_among_many(index):
    rare = " ".join(f"ca{one}{two}x" for one in "bcdfghjklmn" for two in "bcdfghjklmnpq")
    index.add({"rare": rare} | {str(number): "cazoo" for number in range(4)})
    assert set("0123") <= set(index.ranked("ca", typing=True))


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
