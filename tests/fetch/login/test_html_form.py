from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.fetch.login.html_form import forms_in

PAGE = "https://example.org/account/login?next=x"
PASSWORD = '<input type="password" name="pw">'


def form_in(html, encoding="utf-8"):
    return forms_in(html.encode(encoding), f"text/html; charset={encoding}", PAGE)[0]


def sent(html, **values):
    return form_in(html).submission(values)[1].decode()


@pytest.mark.parametrize(
    ("controls", "body"),
    [
        ('<input type="hidden" name="t" value="a&amp;b"><input type="hidden" name="t">', "t=a%26b&t="),
        ('<input type="checkbox" name="a" checked><input type="checkbox" name="b"><input name="c" disabled>', "a=on"),
        ('<input type="radio" name="r" value="1"><input type="radio" name="r" value="2" checked>', "r=2"),
        ('<select name="s"><option> One </option></select><textarea name="t">x</textarea>', "s=One&t=x"),
        ('<select name="s"><option>1<option value="" selected>2</select>', "s="),
        ('<button type="button" name="a"></button><button name="go" value="1"></button><button name="b">', "go=1"),
        ('<input type="image" name="go"><input type="reset" name="r">', "go.x=0&go.y=0"),
    ],
)
def test_it_sends_what_a_browser_would(controls, body):
    assert sent(f"<form>{controls}</form>") == body


@pytest.mark.parametrize(
    "html",
    [
        '<form id="f"></form><p><input form="f" name="who"><input form="f" type="password" name="pw">',
        f'<table><form><tr><td><input name="who"><tr><td>{PASSWORD}</tr></form></table>',
        f'<form><input name="company"><input name="who" autocomplete="username">{PASSWORD}</form>',
        f'<form><input name="company"><input name="who" type="email">{PASSWORD}</form>',
        f'<form><p style="display: none"><input name="email"></p><input name="who">{PASSWORD}</form>',
        f'<div hidden><form><input type="password" name="trap" hidden><input name="who">{PASSWORD}</form></div>',
        f'<form><input name="top$txtSearch"><input type="submit"><input name="who">{PASSWORD}</form>',
        f'<form><input name="blog" placeholder="Search"><input name="who">{PASSWORD}</form>',
        f'<form><input type="email" name="news"><button>Join</button><input name="who">{PASSWORD}</form>',
        f'<form><input name="who">{PASSWORD}<button>Enter</button><input type="email" name="news"></form>',
        f'<form><input name="who"><input name="Login1$q">{PASSWORD}</form>',
    ],
)
def test_the_two_fields_are_found(html):
    form = form_in(html)
    assert (form.user_name, form.password_names) == ("who", ["pw"])


@pytest.mark.parametrize(
    ("html", "action"),
    [
        ('<base href="/v2/"><form action="">', PAGE),
        ('<base href="/v2/"><form action="in">', "https://example.org/v2/in"),
        ('<form action="a"><button formaction="/b">', "https://example.org/b"),
    ],
)
def test_the_action(html, action):
    assert form_in(html).action == action


@pytest.mark.parametrize(
    "controls",
    [
        '<input name="a"><input type="submit" name="b" value="Go">{}<input type="submit" name="go" value="Enter">',
        '{}<button name="b">Forgot it?</button><button name="go">Enter</button>',
        '{}<button name="b">Hilfe</button><button name="go">Anmelden</button>',
        '{}<button name="go">Enter</button><input name="a"><button name="b">Submit</button>',
        '<input name="a"><button name="top$btnSearch"></button><button name="go">Enter</button>{}',
    ],
)
def test_the_logins_own_button_is_pressed(controls):
    body = sent(f"<form>{controls.format(PASSWORD)}</form>")
    assert {name for name, _ in parse_qsl(body, keep_blank_values=True)} - {"a"} == {"pw", "go"}


def test_the_password_field_of_the_settings_chooses_the_part_of_the_form():
    part = '<input name="{0}_user"><input type="password" name="{0}_pw"><button name="{0}_go"></button>'
    [form] = forms_in(f"<form>{part.format('new')}{part.format('old')}</form>".encode(), None, PAGE, "old_pw")
    assert form.user_name == "old_user"
    assert form.submission({})[1].endswith(b"old_go=")


def test_values_have_the_form_s_encoding():
    assert form_in("<form>", "windows-1252").submission({"pw": "é"})[1] == b"pw=%E9"
    assert form_in('<form accept-charset="UTF-8">', "windows-1252").submission({"pw": "é"})[1] == b"pw=%C3%A9"
    content_type, body = form_in('<form enctype="multipart/form-data">').submission({"pw": "é &"})
    assert content_type.startswith("multipart/form-data; boundary=")
    assert 'name="pw"\r\n\r\né &\r\n'.encode() in body


@given(st.text())
def test_any_password_arrives_as_it_is(password):
    body = sent(f'<form>{PASSWORD}<input type="hidden" name="t" value="1"></form>', pw=password)
    assert parse_qsl(body, keep_blank_values=True) == [("pw", password), ("t", "1")]
