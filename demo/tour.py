"""What `make run` shows: a crawl through the DAG, a search, and the commands to try next."""

import argparse
import os
import shlex
import signal
import string
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rich.console import Console
from sqlalchemy import Row

from sitedex.inputs import environment
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.database import connect
from sitedex.store.queries import Queries

SQL = Queries(__file__)
SITE = Path(__file__).parent / "site"
HOST = "127.0.0.1"
USUAL_PORT = 8642  # The same address each time makes the second run a recrawl.
SITEDEX = Path(sys.executable).with_name("sitedex")

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def demo_site() -> Iterator[str]:
    handler = partial(QuietHandler, directory=str(SITE))
    try:
        server = ThreadingHTTPServer((HOST, USUAL_PORT), handler)
    except OSError:
        server = ThreadingHTTPServer((HOST, 0), handler)
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOST}:{server.server_port}/"
        server.shutdown()


def command_line(*arguments: str) -> str:
    program = SITEDEX.relative_to(Path.cwd()) if SITEDEX.is_relative_to(Path.cwd()) else SITEDEX
    return shlex.join([str(program), *arguments])


def show(*arguments: str) -> None:
    """Prints a sitedex command and runs it. Its failure ends the tour."""
    console.print(f"\n$ {command_line(*arguments)}", style="bold cyan")
    if status := subprocess.call([SITEDEX, *arguments]):
        sys.exit(status)


def front_page() -> Row[Any]:
    with connect(environment.database_url() or PrivateCluster(environment.home()).url()).connect() as connection:
        page = SQL.front_page(connection).first()
    if page is None:
        sys.exit(f"Nothing was indexed. `{command_line('explain')} URL` tells why.")
    return page


def search_words(title: str) -> str:
    """The title's two longest words, without the punctuation that means something in a query."""
    words = dict.fromkeys(word.strip(string.punctuation) for word in title.split() if word.isprintable())
    longest = sorted(filter(None, words), key=len, reverse=True)[:2]
    return " ".join(word for word in words if word in longest)


def suggest(commands: dict[str, str]) -> None:
    console.print("\nTry next:", style="bold")
    for purpose, command in commands.items():
        console.print(f"  # {purpose}", style="dim")
        console.print(f"  {command}")


def offer_search_page(site: str, *other_commands: str) -> None:
    console.print("\nFor a search page, run this and open http://127.0.0.1:8000/", style="bold")
    for command in (*other_commands, command_line("serve", "--site", site)):
        console.print(f"  {command}")


def everyday_commands(words: str) -> dict[str, str]:
    literal = "'" + words.replace("'", "''") + "'"
    query = f"select title, link from sitedex.find({literal})"
    # Double quotes read better around SQL, where the words hold nothing that a shell acts on.
    quoted = f'"{query}"' if words.replace(" ", "").isalnum() else shlex.quote(query)
    return {
        "The same search in SQL": f'psql "$({command_line("db", "url")})" -c {quoted}',
        "Sites and their last crawls": command_line("status"),
        "Stop the private database": command_line("db", "stop"),
    }


def tour_demo_site() -> None:
    os.environ["no_proxy"] = HOST
    with demo_site() as url:
        console.print(f"Serving the demo site, an imaginary tide mill, at {url} while it is crawled.")
        show("crawl", url)
    words, site = "tidal energy", front_page().site
    show("search", words, "--site", site)
    suggest(
        {
            "Crawl your own site": "make run URL=https://example.org/",
            "Why a page is not in the index": command_line("explain", f"{url}volunteers/rota.html"),
            "Where a broken link was found": command_line("explain", f"{url}recipes/samphire-scones.html"),
            "Search the French page": command_line("search", "moulins"),
        }
        | everyday_commands(words)
    )
    # The results link to the demo site, which has stopped.
    demo_server = ["python3", "-m", "http.server", str(urlsplit(url).port), "-b", HOST, "-d", os.path.relpath(SITE)]
    offer_search_page(site, f"{shlex.join(demo_server)} 2>/dev/null &")


def tour_own_site(url: str) -> None:
    show("crawl", url)
    page = front_page()
    words = search_words(page.title)
    show("search", words, "--site", page.site)
    suggest({"What happened to a page, and why": command_line("explain", page.url)} | everyday_commands(words))
    offer_search_page(page.site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", help="the site to crawl instead of the demo site")
    url = parser.parse_args().url
    # Ctrl-C reaches the crawl too, which needs the site to stay up while it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    if url:
        tour_own_site(url)
    else:
        tour_demo_site()


if __name__ == "__main__":
    main()
