"""A cartridge, read and checked."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pydantic
from pydantic_core import ErrorDetails

from tablehost import LANGS, Cartridge, Clause, Game, Registry, Text
from tablehost_cartridges import schema
from tablehost_cartridges.audit import clause_holds
from tablehost_cartridges.checks import Checker
from tablehost_cartridges.document import Document, unknown
from tablehost_cartridges.knobs import conceals
from tablehost_cartridges.program import laid_out, stages_of
from tablehost_cartridges.schema import Instruments, Promise, Rulebook
from tablehost_cartridges.state import State
from tablehost_cartridges.steps import TAG, Channel
from tablehost_cartridges.wording import Wording

DEVICE = "device"
_AROUND_THE_FLOW = {
    "lobby": Text("Lobby", "等待开局"),
    "playing": Text("Playing", "进行中"),
    "ended": Text("Ended", "结束"),
    "aborted": Text("Aborted", "中止"),
}


class FlowCartridge(Cartridge):
    director = DEVICE

    def __init__(self, source: str, place: str, instruments: Instruments) -> None:
        document = Document(source, place)
        try:
            self.book = book = Rulebook.model_validate(document.data)
        except pydantic.ValidationError as invalid:
            for error in invalid.errors():
                path = tuple(key for key in error["loc"] if not str(key).startswith(TAG))
                document.fault(path, _cause(error))
            document.stop_if_faulty()
        checker = Checker(book, instruments, document)
        checker.check()
        self.stages = stages_of(book, document)
        document.stop_if_faulty()

        self.source = source
        self.id, self.name, self.summary, self.synonyms = book.id, book.name, book.summary, book.synonyms
        self.rules, self.minutes = book.rules, book.minutes
        self.phase_names = _AROUND_THE_FLOW | {name: phase.name for name, phase in book.flow.items()}
        self.needs_model = not book.flow
        self.players = (book.players.min, book.players.max)
        self.dials = [dial.field(name, dial.default) for name, dial in book.dials.items()]
        self.contract = [self._clause(name, promise) for name, promise in book.contract.items()]
        self.concealing = {kind for kind, instrument in instruments.items() if conceals(instrument)}
        self.program = {name: laid_out(phase.steps, checker.settings) for name, phase in book.flow.items()}
        places = (place for phase in self.program.values() for place in phase)
        self.hidden_sides = any(isinstance(place.step, Channel) for place in places)
        self.fixed: dict[str, Any] = dict.fromkeys(checker.fields) | {name: name for name in book.constants()}
        """What a name reads as while the game's state does not hold it."""

    def texts(self) -> Iterator[tuple[str, Text]]:
        return _texts("", self.book)

    def _clause(self, name: str, promise: Promise) -> Clause:
        check = partial(clause_holds, self, promise)
        # The docs show this name beside the clause: the law, or the condition as the cartridge gives it.
        key = next(key for key in ("law", "always", "at_end") if getattr(promise, key))
        bound = getattr(promise, key)
        vars(check)["__name__"] = f"{key}: {' '.join(str(getattr(bound, 'source', bound)).split())}"
        return Clause(name, promise.text, check)


def _texts(path: str, value: object) -> Iterator[tuple[str, Text]]:
    parts: Any = ()
    match value:
        case Text():
            yield path, value
        case Wording():
            yield path, value.text
        case schema.Content():
            # Its first entry stands for it. A lone list may give each language in a part of its own.
            en, zh = (value.entries(lang)[0] for lang in LANGS)
            yield path, Text(en[0], next((part for part in zh if not part.isascii()), zh[0]))
        case dict() if value and value.keys() <= set(LANGS):
            # An instrument step's knobs are kept as they were written.
            yield path, Text(**{lang: str(words) for lang, words in value.items()})
        case dict():
            parts = value.items()
        case list():
            parts = enumerate(value)
        case pydantic.BaseModel():
            parts = value
    for key, part in parts:
        yield from _texts(f"{path}.{key}" if path else key, part)


def cartridge_of(game: Game[State], registry: Registry) -> FlowCartridge:
    """The cartridge as it was when the game was loaded, whatever is on the shelf now."""
    shelved = registry.cartridges.get(game.cartridge)
    if isinstance(shelved, FlowCartridge) and shelved.source == game.source:
        return shelved
    brought = registry.read_source(game.source, DEVICE)
    assert isinstance(brought, FlowCartridge)
    return brought


def _cause(error: ErrorDetails) -> str:
    # Pydantic marks a fault in a key with "[key]", which an author can also write.
    key = next((p for p in reversed(error["loc"]) if isinstance(p, str) and p != "[key]"), "[key]")
    match error["type"]:
        case "extra_forbidden":
            return unknown("word", key, schema.words_at(error["loc"][:-1]))
        case "missing":
            return f"`{key}` is missing"
        case "value_error":
            return str(error["ctx"]["error"])
        case "string_pattern_mismatch":
            return f"`{error['input']}` is not a name: use lower-case letters, digits and _"
        case "model_type" | "dict_type":
            return f"give names and values here, not `{str(error['input'])[:40]}`"
    return f"`{key}`: {error['msg']}"
