import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.clean import swear_words
from sitedex.clean.masking import Masker
from sitedex.config import CleanSettings
from sitedex.index.analysis.verdicts import MASK


def masked(text, language="en", **settings):
    return Masker(swear_words.entries(CleanSettings(**settings), language)).for_text(text)(text)


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("en", "This SHIT, “shit” and shit’s end", "This ****, “****” and ****’s end"),
        ("en", "shit_storm, f*ck, sh!t and a$$", "shit_storm, ****, **** and ****"),
        ("en", "a blow\n job or blow-job", "a **** or ****"),
        ("en", "ｓｈｉｔ and shit 🖕", "**** and **** ****"),
        ("de", "Scheiße und SCHEISSE", "**** und ****"),
        ("fr", "Quel ENCULÉ, l'enfoiré", "Quel ****, l'****"),
        ("ja", "これはファックです", "これは****です"),
        ("zh", "你是傻逼吗", "你是****吗"),
    ],
)
def test_swear_words_are_masked_however_they_are_written(language, text, wanted):
    assert masked(text, language) == wanted


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "A classic Scunthorpe assessment of the cocktail"),
        ("en", "The sex of the escort was tied up in a blow to his job"),
        ("en", "The con man bit, and the merde stayed"),
        ("es", "un martillo y una concha"),
        ("ja", "グローバルなファンタジー"),
        ("zh", "性能很好，第13.章"),
        ("sw", "shit has no list here"),
    ],
)
def test_ordinary_words_are_left(language, text):
    assert masked(text, language) == text


def test_settings_add_to_the_list_take_from_it_and_switch_it_off():
    assert masked("smeg bastard shit", extra_swear_words=["Smeg"], keep_words=["BASTARD"]) == "**** bastard ****"
    assert masked("shit smeg", swear_words=False, extra_swear_words=["smeg"]) == "shit smeg"


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "ru", "tr", "ar", "hi", "ja", "zh", "ko", "th", "nb"])
def test_every_entry_of_a_list_is_masked(language):
    entries = swear_words.entries(CleanSettings(), language)
    masker = Masker(entries)
    assert entries
    assert [entry for entry in entries if MASK not in masker.for_text(f"({entry})")(f"({entry})")] == []


@given(st.lists(st.sampled_from(["smeg", "SMEG", "smegma", "é", "jam"])), st.sampled_from([" ", ", ", "—", "\n", ". "]))
def test_just_the_whole_words_are_masked(words, separator):
    text = separator.join(words)
    wanted = separator.join(MASK if word.lower() == "smeg" else word for word in words)
    assert Masker(["smeg"]).for_text(text)(text) == wanted


@pytest.mark.parametrize("name", ["mp_smeg_subscript", "smeg_item", "py__smeg", "lib.smeg", "smeg.py", "std::smeg"])
def test_nothing_is_masked_inside_an_identifier(name):
    text = f"{name} _smeg_ smeg."
    assert Masker(["smeg"]).for_text(text)(text) == f"{name} _****_ ****."
