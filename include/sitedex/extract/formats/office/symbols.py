"""Some fonts draw other signs in the places of letters, so that 5 μg would read as 5 mg."""

PRIVATE_OFFSET = 0xF000  # Programs may store a place in such a font with this offset.

_FONTS = {
    "symbol": (
        'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"$-@\\^¢£¥«¬\xad®¯²³´¶·¸¹º»¼ÆÇÈÌÎÏÐÑÒÓÔÕÖØÙÚÛÜÞâãäåò',
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃-≅∴⊥′≤∞↔←↑→↓″≥×∂•÷≠≡≈…∅∩∪⊂∈∉∠∇®©™∏√¬∧∨⇔⇐⇒®©™∑∫",
    ),
    "wingdings": ("üûþýx¨oqJKLlnu§Øvßàáâçèéêïðó«(*", "✓✗☑☒☒☐☐☐☺😐☹●■◆▪➢❖←→↑↓←→↑↓⇦⇨⇔★☎✉"),
    "wingdings 2": ("POQRST£", "✓✗☒☑☒☒☐"),
}


def _table(places: str, signs: str) -> dict[int, int]:
    table = dict(zip(map(ord, places), map(ord, signs), strict=True))
    return {PRIVATE_OFFSET + place: table.get(place, place) for place in range(0x20, 0x100)} | table


_TABLES = {font: _table(*pair) for font, pair in _FONTS.items()}


def symbol_font(name: str | None) -> str:
    """The name that `shown` takes. Empty for a font of ordinary letters."""
    font = (name or "").strip(" '\"").lower()
    return font if font in _TABLES else ""


def shown(text: str, font: str) -> str:
    return text.translate(_TABLES[font]) if font else text
