"""The #fragments that a page's links name, and the anchors that the page itself has."""

from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser


def anchors_of(tree: LexborHTMLParser) -> set[str]:
    names = [node.id for node in tree.css("[id]")] + [node.attributes["name"] for node in tree.css("a[name]")]
    return {_decoded(name) for name in names if name}


def anchor_named_by(fragment: str) -> str | None:
    """None for a fragment that needs no anchor: the top of the page, a text directive, or a script's route or state."""
    name = _decoded(fragment.partition(":~:")[0])
    return None if name.lower() in ("", "top") or name.startswith(("/", "!")) or "=" in name else name


def _decoded(name: str) -> str:
    """Browsers match a fragment as written or percent-decoded. Names are stored one on each line, without NUL."""
    name = unquote(name)
    return name if name.isprintable() else "".join(filter(str.isprintable, name))
