"""The mind API: a client of a seat, which reads that seat's view and sends moves like anybody's phone."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, Protocol, TypeAlias

import msgspec

from tablehost.refusal import Refusal
from tablehost.room.moves import Answer
from tablehost.text import Lang, Text

if TYPE_CHECKING:
    from tablehost.plugins.model import Call, Model, Usage
    from tablehost.plugins.registry import Registry
    from tablehost.room.view import View

Unset: TypeAlias = msgspec.UnsetType
UNSET: Final = msgspec.UNSET
NOTHING_SPENT: Mapping[str, "Usage"] = MappingProxyType({})
_NO_SUMMARY = Text()


@dataclass(frozen=True)
class Persona:
    """Who a mind plays."""

    id: str
    name: Text
    character: Text
    manner: Text
    mind: str = "persona"
    tags: tuple[str, ...] = ()
    facilitates: bool = True
    discoverable: bool = True
    summary: Text = _NO_SUMMARY
    emblem: str = ""
    """One emoji."""
    credit: str = ""
    """Who made it."""


@dataclass(frozen=True)
class Assembled:
    """A call as an endpoint is sent it: the messages, and beside them the schema that it is to enforce."""

    messages: Sequence[Mapping[str, str]]
    """Each has a `role` and a `content`."""
    schema: Mapping[str, Any]

    @property
    def text(self) -> str:
        schema = json.dumps(self.schema, ensure_ascii=False, separators=(",", ":"))
        return "\n\n".join([*(message["content"] for message in self.messages), schema])


class Chair(Protocol):
    """All that a mind can reach of its room."""

    @property
    def registry(self) -> "Registry": ...

    @property
    def persona(self) -> Persona | None:
        """Who this seat plays: an installed persona, or one of the room's own."""

    def persona_of(self, seat: str) -> Persona | None: ...

    def now(self) -> float:
        """The time on the room's clock."""

    def view(self) -> "View":
        """The seat's view as it stands now."""

    def send(
        self, move: Mapping[str, Any], remember: Callable[[Answer], Mapping[str, Any]] | None = None
    ) -> Answer:
        """Make a move, and wait until it is stored or refused.

        `remember` makes the new memory from the answer, and both are stored or neither is. It is asked again
        if the answer changes meanwhile, so it must do nothing else.
        """

    def memory(self) -> dict[str, Any]:
        """A copy of this seat's private JSON. It survives a restart, and is in nobody's view."""

    def remember(
        self,
        memory: Mapping[str, Any] | None = None,
        *,
        spent: Mapping[str, "Usage"] = NOTHING_SPENT,
        trouble: Text | Unset | None = UNSET,
    ) -> None:
        """Replace the memory, add to each stage's spending, or tell the whole room why it cannot think."""

    def spent(self) -> dict[str, "Usage"]:
        """The whole room's totals for each stage. They are in no view: they would show who acts at night."""

    def wait(self, seconds: float) -> bool:
        """Whether the view changed since it was read, waiting so many real seconds for that.

        In a Rehearsal it is False at once.
        """

    def alarm(self, at: float) -> None:
        """Think again at this time on the room's clock. The earliest alarm stands; a restart forgets it."""

    def draft(self, text: str | None) -> None:
        """Show everyone the line so far: "" is only typing, and None ends it, as a `say` or a return does."""


class Mind(ABC):
    id: str

    @property
    @abstractmethod
    def label(self) -> Text:
        """What the room is told that such a seat is."""

    @property
    def ready(self) -> bool:
        """Whether it can think at all; a persona whose mind is not ready cannot be invited."""
        return True

    @property
    def budget(self) -> int | None:
        """How many tokens it may spend in one room, if it keeps to a number."""
        return None

    @property
    def model_name(self) -> str | None:
        """The name of the language model that it is configured with, if any."""
        return None

    def connect(self) -> "Model | None":
        """That model, ready to be asked. Nothing is sent yet."""
        return None

    def through(self, model: "Model") -> "Mind":
        """The same mind, asking this model instead and keeping to no budget. One that asks none is itself."""
        return self

    def assemble(self, call: "Call[Any]") -> Assembled:
        """The whole request that it would send for a call."""
        prompt = call.prompt
        parts = {"system": prompt.standing, "user": f"{prompt.history}\n\n{prompt.present}"}
        return Assembled([{"role": role, "content": text} for role, text in parts.items()], call.schema)

    def arming_form(self, registry: "Registry", view: "View") -> Mapping[str, Any] | None:
        """The JSON Schema that it fills to arm a card, if any: objects with a `kind` and its `knobs`."""
        return None

    def read_persona(self, data: bytes, name: str | None) -> Persona:
        """The persona in a file that somebody brought, whose `name` may be known. Raises Refusal."""
        raise Refusal("no_import", Text("This server cannot import personas.", "这台服务器无法导入角色。"))

    def write_persona(self, persona: Persona, lang: Lang) -> bytes:
        """The file that `read_persona` would read it from. Raises Refusal."""
        raise Refusal("no_export", Text("This server cannot export personas.", "这台服务器无法导出角色。"))

    @abstractmethod
    def think(self, chair: Chair) -> None:
        """Called on a thread of its own when the seat's view has changed, never twice at once for a seat."""
