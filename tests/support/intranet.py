"""A website whose pages need a login."""

import itertools
import threading
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl

from sitedex.inputs.logins import Login
from tests.support.website import Response, article, redirect

PASSWORD = "quince & pâté"
FORM = """<title>Log in</title><form method="post" action="/session"><input type="hidden" name="csrf" value="t1">
    <input name="email"><input type="password" name="secret"><button>Log in</button></form>"""


class Intranet:
    """A session lasts for `session_length` pages. `to_strangers` is the answer without one."""

    def __init__(self, index, pages=4):
        self.website = website = index.website
        self.paths = [f"/p{number}" for number in range(pages)]
        self.session_length = 1000
        self.to_strangers = redirect("/login?next=x", 302)
        self.to_wrong_password = FORM
        self.sessions = {}
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        index.connections["staff"] = Login("staff", user="ann", password=PASSWORD)
        index.settings |= {"conn_id": "staff", "login": {"url": website.url("/login")}}
        website["/login"] = website["/login?next=x"] = Response(FORM, headers={"Set-Cookie": "csrf=t1"})
        website["/session"] = self._log_in
        self.add("/", links=self.paths)
        for path in self.paths:
            self.add(path)

    @property
    def logins(self):
        return len(self.website.visits_to("/session"))

    def add(self, path, answer=None, **parts):
        def respond(visit):
            if self._admits(visit):
                return answer or article(path, **parts)
            return self.to_strangers(visit) if callable(self.to_strangers) else self.to_strangers

        self.website[path] = respond

    def new_session(self):
        self.sessions[name := f"quince{next(self._numbers)}"] = 0
        return name

    def _admits(self, visit):
        cookie = SimpleCookie(visit.headers["Cookie"]).get("sid")
        name = cookie.value if cookie else (visit.headers["Authorization"] or "").removeprefix("Bearer ")
        with self._lock:
            if self.sessions.get(name, self.session_length) >= self.session_length:
                return False
            self.sessions[name] += 1
            return True

    def _log_in(self, visit):
        sent = dict(parse_qsl(visit.body.decode())), visit.headers["Cookie"]
        if sent != ({"csrf": "t1", "email": "ann", "secret": PASSWORD}, "csrf=t1"):
            return self.to_wrong_password
        return redirect("/welcome", 302, **{"Set-Cookie": f"sid={self.new_session()}; Path=/; HttpOnly"})
