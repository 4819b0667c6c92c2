import pytest

from sitedex.extract.language import language_of
from tests.support.website import filler

QUOTATION = " The tide and the wind do not wait for you. "
GERMAN = "Die alte Muehle steht seit vielen Jahren am Fluss und mahlt bei jeder Ebbe das Korn der Bauern. " * 5
JAPANESE = "古い水車は潮が引くたびに静かに回り、村の人々のために小麦を挽いています。" * 15


@pytest.mark.parametrize(
    ("text", "language"), [(filler("mill"), "en"), (GERMAN + QUOTATION, "de"), (JAPANESE + QUOTATION * 4, "ja")]
)
def test_english_is_told_from_a_text_that_only_quotes_it(text, language):
    assert language_of(text, declared="fr") == language
