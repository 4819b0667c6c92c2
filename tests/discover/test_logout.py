import pytest

from sitedex.discover.logout import is_logout

HOME = "https://logout.example.org"


@pytest.mark.parametrize(
    "path",
    [
        *"/logout /accounts/logout/?next=/ /users/sign_out /Account/LogOff /signout.aspx /log-out /?logout=1".split(),
        *"/wp-login.php?action=logout&_wpnonce=1 /index.php?title=Special%3AUserLogout /ucp.php?mode=logout".split(),
        *"/logout;jsessionid=1 /j_spring_security_logout /connect/endsession /Shibboleth.sso/Logout".split(),
    ],
)
def test_by_its_url(path):
    assert is_logout(HOME + path, None)


@pytest.mark.parametrize("text", ["Log out", "» Sign Out", "Logout (ann)", "Abmelden", "Log out ann@example.org"])
def test_by_its_text(text):
    assert is_logout(f"{HOME}/bye", text)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/help/how-to-log-out-safely", "How to log out"),
        ("/blog/logout-problems", "Logout problems"),
        ("/catalog-outlet", "Catalog outlet"),
        ("/blogoff", "Blog"),
        ("/catalog-out", "Catalogue"),
        ("/design-out", "Design"),
    ],
)
def test_other_pages_are_followed(path, text):
    assert not is_logout(HOME + path, text)
