"""Which members of an archive, and which attachments, a site wants."""

import re
from typing import NamedTuple, Self

from sitedex.config import Defaults
from sitedex.inputs.folders import is_hidden, quoted
from sitedex.url_patterns import compiled

# What macOS and Windows add to a folder. Those systems hide them.
_SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini"}


class MemberRules(NamedTuple):
    exclude: tuple[str, ...]
    max_bytes: int
    robots_name: str | None  # None if the site does not obey noindex.

    @classmethod
    def of(cls, site: Defaults) -> Self:
        return cls(site.exclude, int(site.max_bytes), site.robots_name if site.obeys_page_directives else None)

    def excludes(self, address: str) -> bool:
        return any(pattern.search(address) for pattern in compiled(self.exclude))


def member_path(name: str) -> str | None:
    """With plain slashes, and without steps such as `./`. None if the member is hidden, or in a hidden folder."""
    steps = [step for step in re.split(r"[/\\]", name) if step.strip() not in ("", ".", "..")]
    return None if any(is_hidden(step) or step.lower() in _SYSTEM_NAMES for step in steps) else "/".join(steps) or None


def member_address(bundle_address: str, path: str) -> str:
    """The URL that a member would have if its bundle were a folder."""
    return f"{bundle_address}/{quoted(path)}"
