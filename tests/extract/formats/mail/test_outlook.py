import pytest
from compressed_rtf import compress

from sitedex.reasons import Reason
from tests.support.files import last_lines, pdf_file, pdf_text, read, rejection
from tests.support.outlook import (
    ADDRESS,
    BODY,
    CODE_PAGE,
    CONTENT_ID,
    DATA,
    FILE_NAME,
    HTML,
    MESSAGE_CLASS,
    RTF,
    SENDER,
    SENT,
    SUBJECT,
    item,
    msg_file,
)

ENVELOPE = {SUBJECT: "Fährplan", SENDER: "Harbour office", ADDRESS: "office@example.org", SENT: 133541028000000000}


def test_properties_attachments_and_a_forwarded_message():
    forwarded = item(
        {SUBJECT: "Fog", BODY: "It is foggy."}, [{FILE_NAME: "sight.txt", DATA: b"Ten metres."}], header=24
    )
    attachments = [
        {FILE_NAME: "plan.pdf", DATA: pdf_file([pdf_text("At noon.")])},
        {FILE_NAME: "image001.png", CONTENT_ID: "logo", DATA: b"\x89PNG"},
        {DATA: forwarded},
    ]
    html = b'<h2>Ferries</h2><p>They sail.</p><img src="cid:logo">'
    document = read(msg_file(item(ENVELOPE | {BODY: "Use a browser.", HTML: html}, attachments)))
    assert last_lines(document) == [
        (["Ferries"], "They sail."),
        (["plan.pdf"], "At noon."),
        (["Fog"], "It is foggy."),
        (["sight.txt"], "Ten metres."),
    ]
    assert (document.file_type, document.title, str(document.published_at.date())) == ("msg", "Fährplan", "2024-03-05")
    assert (document.author, document.truncation) == ("Harbour office <office@example.org>", None)


@pytest.mark.parametrize(
    ("code_page", "codec", "text"), [(1251, "cp1251", "Паром"), (932, "cp932", "時刻表①"), (0, "cp1252", "It’s € 5")]
)
def test_text_that_is_not_in_unicode(code_page, codec, text):
    attachment = {FILE_NAME: f"{text}.txt", DATA: b"Noon"}
    document = read(msg_file(item({CODE_PAGE: code_page, SUBJECT: text, BODY: text}, [attachment], codec=codec)))
    assert (document.title, last_lines(document)) == (text, [([], text), ([f"{text}.txt"], "Noon")])


def test_a_text_that_is_only_in_rtf():
    assert read(msg_file(item(ENVELOPE | {RTF: compress(rb"{\rtf1\ansi They sail.\par}")}))).content == "They sail."


def test_an_address_inside_exchange_is_left_out():
    assert read(msg_file(item(ENVELOPE | {ADDRESS: "/O=HARBOUR/CN=OFFICE"}))).author == "Harbour office"


def test_signed_and_encrypted_messages():
    def wrapped(kind):
        whole = b"Content-Type: multipart/signed; boundary=b\n\n--b\n\nThey sail.\n--b--\n"
        return msg_file(item(ENVELOPE | {MESSAGE_CLASS: kind}, [{FILE_NAME: "smime.p7m", DATA: whole}]))

    assert read(wrapped("IPM.Note.SMIME.MultipartSigned")).content == "They sail."
    assert rejection(wrapped("IPM.Note.SMIME")).reason == Reason.ENCRYPTED
