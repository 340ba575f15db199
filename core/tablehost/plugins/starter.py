"""The starter API: what a `tablehost new` command writes, as an installable plugin project."""

import keyword
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from tablehost.plugins.declaration import ID
from tablehost.plugins.registry import Registry
from tablehost.text import folded

_SHARED = Path(__file__).with_name("project")
_SHARED_FILES = {"pyproject.toml": "pyproject.toml", "gitignore": ".gitignore"}


@dataclass(frozen=True)
class Starter:
    kind: str
    """With its article, as in "an instrument"."""
    example: str
    templates: Path
    files: Mapping[str, str]
    """Where each `NAME.tmpl` goes. The first is the one to edit."""
    guide: str

    def write(self, words: Sequence[str], registry: Registry) -> None:
        """Write the project that these words name, and print the next steps. Raises ClickException."""
        # Taken as several words, so that a name typed without quotes is told about its spaces.
        name = " ".join(words)
        if cause := _misspelt(name) or _taken(name, registry):
            raise click.ClickException(f"“{name}” cannot name {self.kind}: {cause}")
        values = {
            "name": name,
            "kind": self.kind,
            "title": name.replace("_", " ").capitalize(),
            "cls": name.title().replace("_", ""),
            "module": f"tablehost_{name}",
            "package": f"tablehost-{name.replace('_', '-')}",
        }
        try:
            first, *_ = self._fill(Path(name), values)
        except FileExistsError:
            raise click.ClickException(f"./{name} already exists. Choose another name, or move it.") from None
        except OSError as error:
            raise click.ClickException(f"Cannot write ./{name}: {error.strerror}.") from None
        click.echo(f"Wrote ./{name}, {self.example}. Install it, test it and try it in a room:\n")
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        for step in _next_steps(name):
            click.echo(f"  {join(step)}")
        click.echo(f"\nThen make it your own in {first}.")
        click.echo(f"The guide is “{self.guide}”, in `tablehost docs serve`.")

    def _fill(self, folder: Path, values: dict[str, str]) -> list[Path]:
        folder.mkdir()
        written = []
        for templates, files in ((self.templates, self.files), (_SHARED, _SHARED_FILES)):
            for source, target in files.items():
                written.append(path := folder / Template(target).substitute(values))
                path.parent.mkdir(exist_ok=True)
                template = Template((templates / f"{source}.tmpl").read_text("utf-8"))
                path.write_text(template.substitute(values), "utf-8")
        return written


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
