import zipfile
from io import BytesIO

from office_oxide import PptxWriter

from tests.support.files import markdown_of, read, trails_of, zipped


def test_each_slide_is_a_section_under_its_title():
    writer = PptxWriter()
    for title, text in [("Fares", "Adults"), ("Fares", "Children"), ("", "Dogs"), ("", "")]:
        slide = writer.add_slide()
        if title:
            writer.set_slide_title(slide, title)
        writer.add_slide_text(slide, text)
    document = read(writer.to_bytes())
    assert (document.file_type, document.content) == ("pptx", "Fares\nAdults\nFares\nChildren\nSlide 3\nDogs")
    assert trails_of(document) == [["Fares"], ["Fares"], ["Slide 3"]]


def slide_with(paragraphs):
    writer = PptxWriter()
    writer.add_slide_text(writer.add_slide(), "Pay")
    with zipfile.ZipFile(BytesIO(writer.to_bytes())) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    head, _, rest = members["ppt/slides/slide1.xml"].decode().partition("<a:p>")
    members["ppt/slides/slide1.xml"] = head + paragraphs + rest.partition("</a:p>")[2]
    return zipped(members)


def test_a_numbered_list_on_a_slide():
    item = '<a:p><a:pPr lvl="{}">{}</a:pPr><a:r><a:t>{}</a:t></a:r></a:p>'
    digits, letters = '<a:buAutoNum type="arabicPeriod" startAt="3"/>', '<a:buAutoNum type="alphaLcParenR"/>'
    items = [(0, digits, "Pay"), (1, letters, "Cash"), (0, digits, "Board"), (1, '<a:buChar char="-"/>', "Slowly")]
    slide = slide_with("".join(item.format(*each) for each in items))
    assert markdown_of(read(slide)) == ["# Slide 1", "3. Pay", "   - a) Cash", "4. Board", "   - Slowly"]


def test_a_symbol_has_a_font_of_its_own():
    run = '<a:r><a:rPr><a:sym typeface="{}"/></a:rPr><a:t>{}</a:t></a:r>'
    runs = run.format("Wingdings", "\uf0e0 5 ") + run.format("Symbol", "\uf06dg")
    assert read(slide_with(f"<a:p>{runs}</a:p>")).content == "Slide 1\n→ 5 μg"
