import codecs
from email.message import EmailMessage

import pytest

from sitedex.reasons import Reason
from tests.support.files import PROPERTIES, properties_of, read, rejection

TEXT = "Der Fährmann wartet am Café."


def message(text=TEXT, subject="Tide tables", **content):
    mail = EmailMessage()
    mail["X-Unsent"], mail["Subject"], mail["From"] = "1", subject, "Harbour office"
    mail["Date"], mail["Keywords"] = "Tue, 5 Mar 2024 09:00:00 +0100 (CET)", "tides, ferry"
    mail.set_content(text, **content)
    return mail


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_text_and_properties(cte, charset):
    document = read(bytes(message(cte=cte, charset=charset)))
    assert (document.content_type, document.file_type, document.content) == ("message/rfc822", "eml", TEXT)
    assert (document.title, document.keywords, document.published_at.hour) == (PROPERTIES[0], PROPERTIES[2], 8)


@pytest.mark.parametrize(
    "saved",
    [
        lambda body: body.replace(b"\n", b"\r\n"),
        lambda body: codecs.BOM_UTF8 + body,
        lambda body: b"\r\n" + body,
        lambda body: b"From - Tue Mar  5 09:00:00 2024\n" + body,
        lambda body: b"ARC-Seal: a;\n" + b" 0123456789\n" * 1000 + body,
    ],
)
@pytest.mark.parametrize("declared_type", ["text/plain", "message/rfc822", "text/html"])
def test_however_it_was_saved_and_served(saved, declared_type):
    document = read(saved(bytes(message(cte="base64"))), declared_type=declared_type)
    assert (document.content, document.title) == (TEXT, "Tide tables")


def test_encoded_and_raw_headers():
    body = "Subject: =?iso-8859-1?Q?F=E4hre?= fährt\nFrom: =?utf-8?B?Wm/Dqw==?= <z@example.org>\nDate: soon\n\nHello"
    document = read(body.encode(), "order.eml")
    assert (document.title, document.author, document.published_at) == ("Fähre fährt", "Zoë <z@example.org>", None)


def test_alternatives_attachments_and_a_forwarded_message():
    mail = message("Please use a browser.")
    mail.add_alternative("<style>p{}</style><p>The ferry <b>sails</b>.</p>", subtype="html", cte="base64")
    mail.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="Fährplan.pdf")
    mail.add_attachment(message("It is foggy.", "Fog", cte="base64"))
    document = read(bytes(mail))
    lines = document.content.splitlines()
    assert (lines[:2], lines[-1]) == (["The ferry sails.", "Fog"], "It is foggy.")
    assert document.metadata == {"attachments": "Fährplan.pdf"}
    assert properties_of(document)[3] == PROPERTIES[3]


def test_flowed_text():
    mail = message("marma \nlade and  \ntea\n-- \nAnn", params={"format": "flowed", "delsp": "yes"})
    assert read(bytes(mail)).content == "marmalade and tea\n-- \nAnn"


def test_an_mbox_file_has_a_section_for_each_message():
    mails = [message(cte="base64"), message("From here on, fog.", "Fog")]
    document = read(b"".join(b"From ann Tue Mar  5 09:00:00 2024\n" + bytes(mail) + b"\n" for mail in mails))
    assert [(section.headings, section.text.splitlines()[-1]) for section in document.sections] == [
        (["Tide tables"], TEXT),
        (["Fog"], "From here on, fog."),
    ]


@pytest.mark.parametrize(
    ("body", "name"), [(b"From: Ann\nSubject: Fog\n\nNo ferry.", "a.txt"), (b"No ferry.", "a.eml")]
)
def test_other_text_is_not_taken_for_mail(body, name):
    assert read(body, name).content == body.decode()


def test_encrypted_mail():
    body = bytes(message(b"secret", maintype="application", subtype="pkcs7-mime"))
    assert rejection(body).reason == Reason.ENCRYPTED
