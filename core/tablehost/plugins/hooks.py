"""The hooks. Each only registers objects; a module in the `tablehost` entry-point group implements any."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import pluggy

from tablehost.plugins.director import Director
from tablehost.plugins.gate import Gate
from tablehost.plugins.instrument import Instrument
from tablehost.plugins.mind import Mind, Persona
from tablehost.plugins.page import Page
from tablehost.plugins.stage import Stage
from tablehost.plugins.variable import Variable

hookimpl = pluggy.HookimplMarker("tablehost")
hookspec = pluggy.HookspecMarker("tablehost")


class Hooks:
    @hookspec
    def register_instruments(self) -> Iterable[Instrument[Any, Any, Any]] | None:
        """Instruments, each an instance of an `Instrument` subclass."""

    @hookspec
    def register_directors(self) -> Iterable[Director[Any]] | None:
        """Directors, which read cartridges and run games."""

    @hookspec
    def register_cartridges(self) -> Iterable[Path] | None:
        """Paths of cartridge files for the shelf."""

    @hookspec
    def register_minds(self) -> Iterable[Mind] | None:
        """Minds, which take seats."""

    @hookspec
    def register_personas(self) -> Iterable[Persona] | None:
        """Personas for the cast."""

    @hookspec
    def register_stages(self) -> Iterable[Stage] | None:
        """Stages of the persona pipeline."""

    @hookspec
    def register_gates(self) -> Iterable[Gate] | None:
        """Rules for `gates`."""

    @hookspec
    def register_variables(self) -> Iterable[Variable] | None:
        """The environment variables that the plugin reads, for the reference."""

    @hookspec
    def register_pages(self) -> Iterable[Page] | None:
        """Generated pages for the docs."""

    @hookspec
    def register_commands(self) -> Iterable[click.Command] | None:
        """Subcommands of `tablehost`. `click.pass_obj` hands them the registry.

        One named like `new cartridge` goes under `tablehost new`.
        """
