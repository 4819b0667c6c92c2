"""Finds the source files of a module, and of the user's modules that it imports, without running them."""

import ast
import sysconfig
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name
from pathlib import Path

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_SITEDEX = __name__.partition(".")[0]


def own_sources(module: str, search_path: Sequence[str]) -> dict[str, bytes]:
    """The files by their modules' names. The module's own package counts even if it has been installed."""
    own_package = module.partition(".")[0]
    sources: dict[str, bytes] = {}
    waiting, seen = [module], set()
    while waiting:
        if (wanted := waiting.pop()) in seen:
            continue
        seen.add(wanted)
        for name, file in _files(wanted, search_path):
            package = name.partition(".")[0]
            if package == _SITEDEX or (package != own_package and _is_installed(file)):
                break
            if name not in sources:
                sources[name] = file.read_bytes()
                parent = name if file.stem == "__init__" else name.rpartition(".")[0]
                waiting += _imported_names(sources[name], parent)
    return sources


def _files(module: str, search_path: Sequence[str]) -> Iterator[tuple[str, Path]]:
    """The files that importing the module would run: its own, and those of its parent packages."""
    folders, name = list(search_path), ""
    for part in module.split("."):
        spec: ModuleSpec | None = PathFinder.find_spec(part, folders)
        if spec is None:
            return
        name = f"{name}.{part}" if name else part
        if spec.origin and Path(spec.origin).is_file():
            yield name, Path(spec.origin)
        folders = list(spec.submodule_search_locations or ())


def _is_installed(file: Path) -> bool:
    return file.is_relative_to(_STANDARD_LIBRARY) or not _INSTALL_FOLDERS.isdisjoint(file.parts)


@lru_cache(maxsize=256)  # Stages ask for each batch, and a long list takes a second to parse.
def _imported_names(source: bytes, package: str) -> tuple[str, ...]:
    """Includes imports inside functions. `from a import b` gives `a.b`, since b may be a module."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # The real import will report it.
        return ()
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):  # A relative import that leaves its package.
                base = resolve_name("." * node.level + (node.module or ""), package)
                names += [f"{base}.{alias.name}" for alias in node.names]
    return tuple(names)
