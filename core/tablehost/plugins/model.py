"""A language model, as a pipeline stage sees one: a prompt and a form go in, and come out filled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Generic, Protocol, TypeVar

from tablehost.room.state import Value
from tablehost.text import Text

T = TypeVar("T")


@dataclass(frozen=True)
class Prompt:
    """Its parts are sent in this order, so that a provider's prefix cache can keep the first two."""

    standing: str
    """What holds for a whole evening or game."""
    history: str = ""
    """What has happened. It only grows, until its older half is dropped at once."""
    present: str = ""


class Usage(Value, frozen=True):
    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    seconds: float = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.tokens_in + other.tokens_in,
            self.tokens_out + other.tokens_out,
            self.seconds + other.seconds,
        )


class Failure(Exception):
    """A call that gave nothing usable. Its cause is safe to show: it quotes no key, prompt or reply."""

    def __init__(self, cause: Text) -> None:
        super().__init__(cause.en)
        self.cause = cause


@dataclass(frozen=True)
class Call(Generic[T]):
    stage: str
    """Who is asking. It names the schema, and usage is counted under it."""
    prompt: Prompt
    schema: Mapping[str, Any]
    read: Callable[[dict[str, Any]], T]
    """Turns the reply into what the stage wants, or raises ValueError to have it asked for once more."""
    fast: bool = False
    """A cheap question, for the fast model if there is one."""
    heard: Callable[[dict[str, Any]], None] | None = None
    """Told the reply so far as it streams, its last text unfinished. Raising Failure ends the call."""
    spent: Callable[[Usage], None] | None = None
    """Told what each attempt cost, a failed or cancelled one too."""
    cancelled: Event = field(default_factory=Event)
    tokens: int = 0
    """Room for a long reply. The model's own setting stands if it is larger, as for `seconds`."""
    seconds: float = 0


class Model(Protocol):
    def ask(self, call: Call[T]) -> T:
        """Blocks until the form is filled. Raises Failure, by its deadline. Threads may ask at once."""
