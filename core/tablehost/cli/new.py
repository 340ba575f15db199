"""`tablehost new instrument`."""

from pathlib import Path

import click

from tablehost.plugins.registry import Registry
from tablehost.plugins.starter import Starter

_STARTER = Starter(
    kind="an instrument",
    example="a number-guessing instrument",
    templates=Path(__file__).with_name("project"),
    files={
        "instrument.py": "$module/__init__.py",
        "test.py": "tests/test_$name.py",
        "README.md": "README.md",
    },
    guide="Write an instrument",
)


@click.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.pass_obj
def instrument(registry: Registry, words: tuple[str, ...]) -> None:
    """Write a plugin project into ./NAME: a working instrument, its test and a README."""
    _STARTER.write(words, registry)
