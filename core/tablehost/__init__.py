"""Tablehost's public API: everything that a plugin may import."""

from tablehost import limits
from tablehost.plugins.declaration import Clause, Declaration, Fault, folder_of
from tablehost.plugins.director import (
    EXAMPLE_SPEECH,
    BrokenCartridge,
    Cartridge,
    Director,
    DryRun,
    has_example_speech,
)
from tablehost.plugins.forms import (
    Action,
    Choice,
    Deck,
    Field,
    Form,
    Item,
    Items,
    Knobs,
    Label,
    Prose,
    Request,
    Seats,
    Seconds,
    fields_of,
    improvise,
)
from tablehost.plugins.gate import Case, Finding, Gate
from tablehost.plugins.hooks import Hooks, hookimpl
from tablehost.plugins.instrument import Change, Instrument, Scene, Setup, Shown, Why
from tablehost.plugins.mind import UNSET, Assembled, Chair, Mind, Persona, Unset
from tablehost.plugins.model import Call, Failure, Model, Prompt, Usage
from tablehost.plugins.page import Page
from tablehost.plugins.registry import Registry, load_registry
from tablehost.plugins.stage import PersonaTurn, Stage, StrayStage
from tablehost.plugins.starter import Starter
from tablehost.plugins.variable import Variable
from tablehost.refusal import Refusal
from tablehost.room import events, moves
from tablehost.room.codec import plain
from tablehost.room.moves import REACTIONS, Answer, Move
from tablehost.room.rehearsal import Rehearsal
from tablehost.room.state import Around, Audience, Card, Entry, Game, Guest, Room, Seat, Value
from tablehost.room.turn import Turn
from tablehost.room.view import LineView, SeatView, View
from tablehost.text import LANGS, Lang, Text, folded, listed
from tablehost.web.diagram import common_exits, diagram
from tablehost.web.openapi import openapi
from tablehost.web.render import Renderer

__all__ = [
    "EXAMPLE_SPEECH",
    "LANGS",
    "REACTIONS",
    "UNSET",
    "Action",
    "Answer",
    "Around",
    "Assembled",
    "Audience",
    "BrokenCartridge",
    "Call",
    "Card",
    "Cartridge",
    "Case",
    "Chair",
    "Change",
    "Choice",
    "Clause",
    "Deck",
    "Declaration",
    "Director",
    "DryRun",
    "Entry",
    "Failure",
    "Fault",
    "Field",
    "Finding",
    "Form",
    "Game",
    "Gate",
    "Guest",
    "Hooks",
    "Instrument",
    "Item",
    "Items",
    "Knobs",
    "Label",
    "Lang",
    "LineView",
    "Mind",
    "Model",
    "Move",
    "Page",
    "Persona",
    "PersonaTurn",
    "Prompt",
    "Prose",
    "Refusal",
    "Registry",
    "Rehearsal",
    "Renderer",
    "Request",
    "Room",
    "Scene",
    "Seat",
    "SeatView",
    "Seats",
    "Seconds",
    "Setup",
    "Shown",
    "Stage",
    "Starter",
    "StrayStage",
    "Text",
    "Turn",
    "Unset",
    "Usage",
    "Value",
    "Variable",
    "View",
    "Why",
    "common_exits",
    "diagram",
    "events",
    "fields_of",
    "folded",
    "folder_of",
    "has_example_speech",
    "hookimpl",
    "improvise",
    "limits",
    "listed",
    "load_registry",
    "moves",
    "openapi",
    "plain",
]
