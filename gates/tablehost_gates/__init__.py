"""Gates: lint for what plugins declare and what the docs call it."""

import click

from tablehost import Gate, Page, hookimpl
from tablehost_gates.budget import BUDGET
from tablehost_gates.canon import CANON
from tablehost_gates.evidence_command import evidence
from tablehost_gates.fresh import FRESH
from tablehost_gates.said_once import SAID_ONCE
from tablehost_gates.scoreboard import PAGE
from tablehost_gates.shelf import SHELF


@hookimpl
def register_gates() -> list[Gate]:
    return [CANON, SAID_ONCE, BUDGET, SHELF, FRESH]


@hookimpl
def register_pages() -> list[Page]:
    return [PAGE]


@hookimpl
def register_commands() -> list[click.Command]:
    return [evidence]
