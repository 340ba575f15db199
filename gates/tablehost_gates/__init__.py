"""Gates: lint for what plugins declare and what the docs call it."""

import click

from tablehost import Gate, Page, hookimpl
from tablehost_gates.budget import BUDGET
from tablehost_gates.canon import CANON
from tablehost_gates.contracts import CONTRACTS
from tablehost_gates.evidence_command import evidence
from tablehost_gates.exam.command import command as exam_command
from tablehost_gates.example_speech import NO_EXAMPLE_SPEECH
from tablehost_gates.figures import FIGURES
from tablehost_gates.fresh import FRESH
from tablehost_gates.languages import LANGUAGES
from tablehost_gates.reach import REACH
from tablehost_gates.said_once import SAID_ONCE
from tablehost_gates.scoreboard import PAGE
from tablehost_gates.shelf import SHELF
from tablehost_gates.templates import TEMPLATES


@hookimpl
def register_gates() -> list[Gate]:
    return [
        CANON,
        CONTRACTS,
        REACH,
        LANGUAGES,
        SAID_ONCE,
        BUDGET,
        NO_EXAMPLE_SPEECH,
        SHELF,
        TEMPLATES,
        FIGURES,
        FRESH,
    ]


@hookimpl
def register_pages() -> list[Page]:
    return [PAGE]


@hookimpl
def register_commands() -> list[click.Command]:
    return [evidence, exam_command]
