"""The plugins' code and templates, and the texts that are written in them."""

import ast
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError, nodes

import tablehost
from tablehost import LANGS, Registry


@dataclass(frozen=True)
class Written:
    """A text as its author gave it: a language that was left out is empty."""

    place: str
    en: str
    zh: str
    in_template: bool


def packages(registry: Registry, project: Path) -> list[Path]:
    """The core, each installed plugin and each package in the project: a folder, or a lone module."""
    modules = [tablehost, *(sys.modules.get(name.partition(":")[0]) for name in registry.origins.values())]
    files = [Path(file) for module in modules if (file := getattr(module, "__file__", None))]
    files += [*sorted(project.glob("*/__init__.py")), *sorted(project.glob("src/*/__init__.py"))]
    roots = (file.parent if file.name == "__init__.py" else file for file in dict.fromkeys(files))
    return list(dict.fromkeys(root.resolve() for root in roots if root.name not in ("test", "tests")))


def templates(package: Path) -> list[Path]:
    folder = package if package.is_dir() else package.parent
    # A lone module's folder may be all of site-packages.
    files = folder.rglob("*") if package.is_dir() else [folder / "card.html", folder / "game.html"]
    return sorted(file for file in files if file.suffix in (".html", ".svg") and file.is_file())


def place_of(file: Path, project: Path) -> str:
    root = project.resolve()
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()


def parsed(template: Path) -> nodes.Template:
    """Raises TemplateSyntaxError."""
    return _template(template.read_text("utf-8-sig", "replace"))


def written_in(package: Path, project: Path) -> Iterator[Written]:
    for file in sorted(package.rglob("*.py")) if package.is_dir() else [package]:
        place = place_of(file, project)
        yield from (Written(f"{place}:{n}", en, zh, False) for n, en, zh in _in_code(file.read_bytes()))
    for file in templates(package):
        try:
            calls = parsed(file).find_all(nodes.Call)
        except TemplateSyntaxError:
            continue  # The templates gate reports it.
        for call in calls:
            words = [part.value for part in call.args if isinstance(part, nodes.Const)]
            if getattr(call.node, "name", "") == "t" and words and len(words) == len(call.args):
                en, zh, *_ = *map(str, words), ""
                yield Written(f"{place_of(file, project)}:{call.lineno}", en, zh, True)


@cache
def _template(source: str) -> nodes.Template:
    return Environment().parse(source)


@cache
def _in_code(source: bytes) -> Sequence[tuple[int, str, str]]:
    """Each `Text(…)` and `Label(…)` that is made of literals."""
    if b"Text(" not in source and b"Label(" not in source:
        return ()
    found = []
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        if getattr(call.func, "id", getattr(call.func, "attr", "")) in ("Text", "Label"):
            given: dict[str, ast.expr] = dict(zip(LANGS, call.args, strict=False))
            given |= {word.arg: word.value for word in call.keywords if word.arg in LANGS}
            words = {lang: str(part.value) for lang, part in given.items() if isinstance(part, ast.Constant)}
            if words and len(words) == len(given):
                found.append((call.lineno, words.get("en", ""), words.get("zh", "")))
    return sorted(found)
