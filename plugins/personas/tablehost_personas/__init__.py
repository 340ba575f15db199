"""Personas: the cast, the mind that plays them, and the stages of its turn."""

import os

import click

from tablehost import Mind, Persona, Stage, Variable, hookimpl
from tablehost_personas.cast import read_cast
from tablehost_personas.mind import PersonaMind
from tablehost_personas.probe import command
from tablehost_personas.settings import Settings, read_settings, variables
from tablehost_personas.stages import bundled

__all__ = ["PersonaMind", "Settings"]


@hookimpl
def register_minds() -> list[Mind]:
    return [PersonaMind(read_settings(os.environ))]


@hookimpl
def register_personas() -> list[Persona]:
    return read_cast()


@hookimpl
def register_stages() -> list[Stage]:
    return bundled()


@hookimpl
def register_variables() -> list[Variable]:
    return variables()


@hookimpl
def register_commands() -> list[click.Command]:
    return [command]
