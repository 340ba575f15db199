"""The device, its practice players, its commands and the shelf."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from tablehost import Director, Mind, hookimpl
from tablehost_cartridges.authoring_commands import compile_command, new_cartridge
from tablehost_cartridges.commands import check, dryrun
from tablehost_cartridges.device import Device
from tablehost_cartridges.parsed import SHELF
from tablehost_cartridges.practice import PracticePlayer


@hookimpl
def register_directors() -> Iterable[Director[Any]]:
    return [Device()]


@hookimpl
def register_cartridges() -> Iterable[Path]:
    return sorted(SHELF.glob("*.yaml"))


@hookimpl
def register_minds() -> Iterable[Mind]:
    return [PracticePlayer()]


@hookimpl
def register_commands() -> Iterable[click.Command]:
    return [check, dryrun, compile_command, new_cartridge]
