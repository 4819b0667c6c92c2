import codecs
import random
from base64 import b64encode, encodebytes
from email.message import EmailMessage
from io import BytesIO

import pytest
from PIL import Image

from sitedex.reasons import Reason
from tests.support.files import PROPERTIES, last_lines, pdf_file, pdf_text, properties_of, read, rejection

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


@pytest.mark.parametrize(
    ("label", "codec", "subject"),
    [
        ("iso-8859-1", "cp1252", "It’s € 5"),
        ("gb2312", "gbk", "朱镕基"),
        ("ks_c_5601-1987", "cp949", "똠방각하"),
        ("koi8-r", "koi8-r", "Паром"),
        ("us-ascii", "ascii", "Ferry"),
    ],
)
def test_a_subject_is_decoded_as_mail_programs_do(label, codec, subject):
    raw, rest = subject.encode(codec), f"\nContent-Type: text/plain; charset={label}\n\nHello".encode()
    halves = b"\n ".join(b"=?%s?B?%s?=" % (label.encode(), b64encode(half)) for half in (raw[:3], raw[3:]))
    for written in (halves, raw, subject.encode()):
        assert read(b"Subject: Re: " + written + rest, "a.eml").title == f"Re: {subject}"


def test_no_malformed_header_costs_the_text():
    rng = random.Random(1)
    pieces = [*'"<>[]@:;,.()\\ aé', "=?utf-8?q?A=0AB?=", "=?x?b?a?=", "=?hex?q?a?=", "=?utf-8?b??=", "=?", "?="]
    for _ in range(100):
        junk = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        body = f"From: {junk}\nSubject: {junk}\nDate: {junk}\nContent-Disposition: inline; {junk}\n\nNo ferry."
        assert read(body.encode(), "a.eml").content == "No ferry.", junk


def test_a_senders_name_loses_needless_quotes():
    assert read(b'From: "Ann Lee" <a@example.org>\n\nHello', "a.eml").author == "Ann Lee <a@example.org>"


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Transfer-Encoding: Base64 \n\n" + encodebytes(TEXT.encode()),
        b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n" + encodebytes(bytes(message())),
        b"Content-Type: multipart/alternative; boundary=lost\n\n" + TEXT.encode(),
    ],
)
def test_a_body_that_bends_the_rules(rest):
    assert read(b"Subject: Fog\n" + rest, "a.eml").content.splitlines()[-1] == TEXT


def test_alternatives_attachments_and_a_forwarded_message():
    forwarded = message("It is foggy.", "Fog", cte="base64")
    forwarded.add_attachment("Sicht: zehn Meter, trüb", filename="Sicht.txt", charset="iso-8859-15")
    mail = message("Please use a browser.")
    mail.add_alternative("<style>p{}</style><p>The ferry <b>sails</b>.</p>", subtype="html", cte="base64")
    mail.add_attachment(pdf_file([pdf_text("At noon.")]), "application", "pdf", filename="Fährplan.pdf")
    mail.add_attachment(b"%PDF-1.4\n", "application", "pdf", filename="torn.pdf")
    mail.add_attachment(forwarded)
    document = read(bytes(mail))
    assert last_lines(document) == [
        ([], "The ferry sails."),
        (["Fährplan.pdf"], "At noon."),
        (["Fog"], "It is foggy."),
        (["Sicht.txt"], "Sicht: zehn Meter, trüb"),
    ]
    assert document.metadata == {"attachments": "Fährplan.pdf; torn.pdf; Sicht.txt"}
    assert (document.truncation, properties_of(document)[3]) == ("not read: torn.pdf (damaged)", PROPERTIES[3])


def test_the_name_of_a_forwarded_message_leads():
    mail = message()
    mail.add_attachment(message("It is foggy.", "Fog"), filename="reply.eml")
    assert last_lines(read(bytes(mail)))[-1] == (["reply.eml", "Fog"], "It is foggy.")


def test_an_html_mail_keeps_its_structure():
    table = "<table><tr><th>Day<th>Fare<tr><td>Monday<td>5<tr><td>Friday<td>7</table>"
    [section] = read(bytes(message(f"<h2>Fares</h2>{table}", subtype="html"))).sections
    assert (section.headings, section.markdown.splitlines()[-1]) == (["Fares"], "| Friday | 7 |")


def test_pictures_in_the_text_and_digital_signatures_are_no_attachments():
    picture = BytesIO()
    Image.new("L", (1, 1)).save(picture, "PNG")
    mail = message('<p>Ann</p><img src="cid:logo@a">', subtype="html")
    mail.add_related(picture.getvalue(), "image", "png", cid="<logo@a>", filename="image001.png")
    mail.add_attachment(picture.getvalue(), "image", "png", cid="<b>", filename="quay.png", disposition="inline")
    mail.add_attachment(b"0\x82", "application", "pkcs7-signature", filename="smime.p7s")
    document = read(bytes(mail))
    assert (document.content, document.metadata, document.truncation) == ("Ann", {"attachments": "quay.png"}, None)


def test_flowed_text():
    mail = message("marma \nlade and  \ntea\n-- \nAnn", params={"format": "flowed", "delsp": "yes"})
    assert read(bytes(mail)).content == "marmalade and tea\n-- \nAnn"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("separator", [b"ann Tue Mar  5 09:00:00 2024", b"", b"-", b"ann@example.org", b"Ann Lee"])
def test_an_mbox_file_has_a_section_for_each_message(separator, line_end):
    mails = [message(cte="base64"), message("From here on,\nNote: fog.", "Fog"), message(">From now, sun.", "")]
    mails[0].add_attachment("At noon.", filename="plan.txt")
    box = b"".join(b"From %s\n%s\n" % (separator, bytes(mail)) for mail in mails)
    document = read(box.replace(b"\n", line_end))
    assert document.sections[1].text == "plan.txt\nAttached to: Tide tables\nAt noon."
    assert last_lines(document) == [
        (["Tide tables"], TEXT),
        (["plan.txt"], "At noon."),
        (["Fog"], "Note: fog."),
        (["(no subject)"], "From now, sun."),
    ]


def test_a_deleted_locked_or_bad_message_costs_only_itself():
    deleted = b"X-Mozilla-Status: 0009\n" + bytes(message("Forget this."))
    locked = bytes(message(b"secret", "Wages", maintype="application", subtype="pkcs7-mime"))
    endless = b"Subject: Fwd\nContent-Type: message/rfc822\n\n" * 2000
    document = read(b"".join(b"From \n%s\n" % each for each in (deleted, locked, endless, bytes(message()))))
    assert last_lines(document) == [(["Tide tables"], TEXT)]
    assert document.truncation == "not read: Wages (encrypted), message 2 (damaged)"


@pytest.mark.parametrize(
    ("body", "name"), [(b"From: Ann\nSubject: Fog\n\nNo ferry.", "a.txt"), (b"No ferry.", "a.eml")]
)
def test_other_text_is_not_taken_for_mail(body, name):
    assert read(body, name).content == body.decode()


def test_encrypted_mail():
    body = bytes(message(b"secret", maintype="application", subtype="pkcs7-mime"))
    assert rejection(body).reason == Reason.ENCRYPTED
