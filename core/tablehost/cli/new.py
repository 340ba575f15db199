"""`tablehost new instrument`."""

import keyword
import os
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from tablehost.plugins.declaration import ID
from tablehost.plugins.registry import Registry
from tablehost.text import folded

_TEMPLATES = Path(__file__).with_name("project")
_FILES = {
    "instrument.py": "$module/__init__.py",
    "test.py": "tests/test_$name.py",
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
}


@click.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.pass_obj
def instrument(registry: Registry, words: tuple[str, ...]) -> None:
    """Write a plugin project into ./NAME: a working instrument, its test and a README."""
    # Taken as several words, so that a name typed without quotes is told about its spaces.
    name = " ".join(words)
    if cause := _misspelt(name) or _taken(name, registry):
        raise click.ClickException(f"“{name}” cannot name an instrument: {cause}")
    values = {
        "name": name,
        "title": name.replace("_", " ").capitalize(),
        "cls": f"{name.title().replace('_', '')}Instrument",
        "module": f"tablehost_{name}",
        "package": f"tablehost-{name.replace('_', '-')}",
    }
    try:
        _write(Path(name), values)
    except FileExistsError:
        raise click.ClickException(f"./{name} already exists. Choose another name, or move it.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write ./{name}: {error.strerror}.") from None
    click.echo(f"Wrote ./{name}, a number-guessing instrument. Install it, test it and try it in a room:\n")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    for step in _next_steps(name):
        click.echo(f"  {join(step)}")
    click.echo(f"\nThen make it your own in {Path(name, values['module'], '__init__.py')}.")
    click.echo("The guide is “Write an instrument”, in `tablehost docs serve`.")


def _misspelt(name: str) -> str | None:
    meant = "_".join(re.findall(r"[a-z0-9]+", folded(name)))
    advice = f"Try `{meant}`." if ID.fullmatch(meant) else "Use a short word such as `buzzer`."
    if re.search(r"\s", name):
        return f"it has spaces. {advice}"
    if name != name.lower():
        return f"it has capitals. {advice}"
    if stray := re.search(r"[^a-z0-9_]", name):
        return f"it has “{stray[0]}”, and an id takes only a to z, digits and underscores. {advice}"
    if not name[:1].isalpha():
        return f"it must start with a letter. {advice}"
    if name != meant:
        return f"an underscore must stand between two words. {advice}"
    if not ID.fullmatch(name):
        return f"it is too long. {advice}"
    if keyword.iskeyword(name):
        return "it is a Python keyword. Choose another name."
    return None


def _taken(name: str, registry: Registry) -> str | None:
    for declared in registry.declarations:
        words = (declared.id, declared.name.en, *declared.synonyms, *declared.retired)
        if name in {folded(word).replace(" ", "_") for word in words}:
            return f"it already means {declared.name.en} (`{declared.id}`). Choose another name."
    if find_spec(f"tablehost_{name}"):
        return f"the module `tablehost_{name}` is already installed. Choose another name."
    return None


def _write(folder: Path, values: dict[str, str]) -> None:
    folder.mkdir()
    for source, target in _FILES.items():
        path = folder / Template(target).substitute(values)
        path.parent.mkdir(exist_ok=True)
        template = Template((_TEMPLATES / f"{source}.tmpl").read_text("utf-8"))
        path.write_text(template.substitute(values), "utf-8")


def _next_steps(name: str) -> list[list[str]]:
    """Commands that name this very Python, since a plugin works only in Tablehost's own environment."""
    python = [sys.executable, "-m"]
    # An environment made by uv has no pip.
    install = (
        [*python, "pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "-p", sys.executable]
    )
    return [
        # Without the `./`, an installer would look the name up on PyPI.
        [*install, "-e", f"./{name}[test]"],
        [*python, "pytest", name],
        [sys.argv[0], "serve"],
    ]
