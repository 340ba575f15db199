"""The bundled instruments. Each folder here holds one, and is found without being listed anywhere."""

import pkgutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

import click

from tablehost import Instrument, hookimpl
from tablehost_instruments.deposit.verify import verify


@hookimpl
def register_commands() -> Iterable[click.Command]:
    return [verify]


@hookimpl
def register_instruments() -> Iterator[Instrument[Any, Any, Any]]:
    for folder in pkgutil.iter_modules(__path__, f"{__name__}."):
        for member in vars(import_module(folder.name)).values():
            if isinstance(member, type) and issubclass(member, Instrument) and member is not Instrument:
                yield member()
