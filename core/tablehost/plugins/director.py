"""The director API: whatever runs a game by turning events into further moves."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tablehost.plugins.declaration import Declaration, Fault
from tablehost.plugins.forms import Field, Request
from tablehost.plugins.instrument import Instrument, Shown
from tablehost.refusal import Refusal
from tablehost.room.events import Event
from tablehost.room.moves import Load, Move
from tablehost.room.state import Game
from tablehost.text import LANGS, Lang, Text

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry
    from tablehost.room.turn import Turn

S = TypeVar("S")

EXAMPLE_SPEECH = "a directive holds no example speech: state the facts and what the line must do"
_EXAMPLE = re.compile(
    r'["“「『][^"“”「」『』]{6,}["”」』]|\be\.g\.|for (example|instance)|something like|例如|比如',
    re.IGNORECASE,
)


def has_example_speech(directive: Text) -> bool:
    """Whether it quotes a line or offers an example, which every persona would then repeat."""
    return any(_EXAMPLE.search(directive[lang]) for lang in LANGS)


Passage = tuple[str, Sequence[str]]
"""The name of a phase, and the lines that tell what happened in it."""


@dataclass(frozen=True)
class DryRun:
    """What came of playing a cartridge by chance. With a violation, it cannot be played from an own shelf."""

    games: int = 0
    endings: Mapping[str, int] = field(default_factory=dict)
    """How many games reached each."""
    violations: Sequence[str] = ()
    playthrough: Sequence[Passage] = ()
    """Of the first game with a violation, if there is one."""


class Cartridge(Declaration):
    """A game on the shelf, as its director read it. Its phases are its stages."""

    director: str
    source: str
    rules: Text
    players: tuple[int, int]
    minutes: int
    dials: Sequence[Field] = ()
    phase_names: Mapping[str, Text] = MappingProxyType({})
    """What players see each of its stages called."""
    needs_model: bool = False
    """Whether it cannot be played without a persona. The shelf says so."""

    def texts(self) -> Iterable[tuple[str, Text]]:
        """Its texts for the gates, each by a dotted path. That of a moment's directive ends `.directive`."""
        return ()


class BrokenCartridge(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


class Director(ABC, Generic[S]):
    """Runs the room's game. Every method is pure, and changes the room only through its turn.

    `game.html` and `game.css` beside the module draw what `show` and `show_to` return.
    """

    id: str
    state: type[S]
    """The immutable type that it keeps in `Game.state`."""
    suffixes: Sequence[str]
    """The endings of the cartridge files that it reads."""
    moves: Sequence[type[Move]] = ()
    """The moves that it adds to the room's own."""

    @abstractmethod
    def read(
        self, source: str, place: str, instruments: Mapping[str, Instrument[Any, Any, Any]]
    ) -> Cartridge:
        """Check a cartridge's text, or raise BrokenCartridge."""

    @abstractmethod
    def load(self, turn: "Turn", seat: str, cartridge: Cartridge, move: Load) -> None:
        """Begin a game with `turn.begin`, or refuse."""

    @abstractmethod
    def decide(self, turn: "Turn", seat: str, move: Move) -> None:
        """Answer one of `moves`. The room may have no game."""

    @abstractmethod
    def react(self, turn: "Turn", events: Sequence[Event]) -> None:
        """Go on from what just happened in a running game, or from its deadline if that has come."""

    def postpone(self, turn: "Turn", seconds: float) -> None:
        """Time was added, or a pause has ended. Override it to move any times that the state holds."""
        game = turn.room.game
        if game and game.deadline is not None:
            turn.advance(game.state, game.deadline + seconds)

    def skip(self, turn: "Turn", seat: str) -> None:
        """Stop waiting for this seat, only where everyone can see that the game does. `react` follows."""
        return

    @abstractmethod
    def show(self, game: Game[S], registry: "Registry") -> Shown:
        """The public fields of the view's `game`, with `phase`, `living` and `winner` among them."""

    def show_to(self, game: Game[S], seat: str, registry: "Registry") -> Shown:
        """Further fields for one seat alone."""
        return {}

    @abstractmethod
    def requests(self, game: Game[S], seat: str, registry: "Registry") -> Sequence[Request]:
        """What this seat owes the game, or may do in it."""

    def sample(self, cartridge: Cartridge, registry: "Registry", lang: Lang) -> Sequence[Passage]:
        """One game as a player saw it, for the docs. It is the same every time."""
        return ()

    def try_out(self, cartridge: Cartridge, registry: "Registry") -> Iterable[object]:
        """Seeded games played to their end, each as the evidence that the cartridge's clauses read.

        Raises AssertionError once they are played, if one broke a rule that holds in any game.
        """
        return ()

    def dry_run(self, cartridge: Cartridge, registry: "Registry", lang: Lang) -> DryRun:
        """Play an untrusted cartridge for the studio, in a process that is killed if it overruns."""
        return DryRun()

    def draft(self, rulebook: str, registry: "Registry", progress: Callable[[Text], None]) -> str:
        """Have a model write a cartridge from a game's rules. It may still have faults. Raises Failure."""
        raise Refusal("no_draft", Text("This server cannot draft cartridges.", "这台服务器无法起草卡带。"))

    def schema(self, instruments: Mapping[str, Instrument[Any, Any, Any]]) -> dict[str, Any] | None:
        """The JSON Schema of its cartridge files, for the reference."""
        return None
