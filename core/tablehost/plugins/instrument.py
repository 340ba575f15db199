"""The instrument API. An instrument decides and shows; the room keeps its cards and enforces the rest."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType, NoneType
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct

from tablehost.plugins.declaration import Declaration, all_of
from tablehost.plugins.forms import Action, Field, Form, Knobs, fields_of
from tablehost.refusal import Refusal
from tablehost.room.state import Card, Entry
from tablehost.text import Text

K = TypeVar("K", bound=Knobs)
D = TypeVar("D")
E = TypeVar("E")

Shown = Mapping[str, Any]
Why = Literal["all_in", "asked", "time"]


class Scene(Struct, frozen=True):
    """All that a rule may know besides its card. Take the time and chance from here and nowhere else."""

    now: float
    chance: Random
    seat: str | None
    """Who is moving: None for a deadline, or for a game that has no host."""
    present: tuple[str, ...]
    """The seats that can see the card."""
    everyone: tuple[str, ...]
    """Those of them who take part unless `who` says otherwise: all but the personas."""

    def who(self, asked: Sequence[str] | None) -> tuple[str, ...]:
        """The seats that a `who` knob names, or everyone when it names none."""
        for seat in asked or ():
            if seat not in self.present:
                message = Text(
                    "There is no seat {seat} here. Choose from the people present.",
                    "这里没有座位 {seat}。请从在场的人中选择。",
                )
                raise Refusal("unknown_seat", message.format(seat=seat), "who")
        return tuple(dict.fromkeys(asked)) if asked else self.everyone


class Setup(Struct, frozen=True):
    """How a card starts."""

    who: tuple[str, ...] = ()
    """The seats that it awaits. It closes by itself when the last has answered or left."""
    data: Any = None
    entries: tuple[Entry[Any], ...] = ()
    state: str = "open"
    seconds: float | None = None
    """Its countdown. Without one, a card that awaits someone closes after a long silence."""
    anonymous: bool = False
    """Entries are stored apart, and lose their authors and their order when the card closes."""
    lasting: bool = False
    """It is meant to stay all evening, and does not count as one of the open cards."""


class Change(Struct, frozen=True):
    """What happens to a card: entries to add, and a new `data` or `state` unless they are None."""

    entries: tuple[Entry[Any], ...] = ()
    data: Any = None
    state: str | None = None
    keep_deadline: bool = False
    """Keep the countdown running in the new state; `close` is called again when it ends."""
    proof: str | None = None
    """For a touch: a text that goes into the mover's answer, and is stored nowhere."""


class Instrument(Declaration, Generic[K, D, E]):
    """Subclass `Instrument[YourKnobs, DataType, EntryType]`. Every method is pure; raise Refusal to refuse.

    A card is `open` while it takes input and `sealed` while it holds something unrevealed. Any other stage
    is finished. `card.html` and `card.css` beside the module draw it; without them it gets a generic look.
    """

    actions: Mapping[str, type[Action]] = MappingProxyType({})
    panel: Literal["room", "seat"] | None = None
    """One card for the room, or a private one for each seat, that each arm replaces."""
    recorded: bool = True
    """Whether the stream keeps a record of the card each time that it changes stage."""
    secret_knobs: Sequence[str] = ()
    """Knobs that may hold a secret. A game's label for such a value is dropped, since labels are public."""
    waits_only_with: Sequence[str] = ()
    """Knobs without which a card waits for nobody, and so needs no time limit in a flow."""
    open_when: Mapping[str, Any] = MappingProxyType({})
    """Knob values, any of which makes a card hold nothing back: a game may announce its result at once."""
    knobs_shown_when: Mapping[str, Any] = MappingProxyType({})
    """Knob values, any of which shows the `secret_knobs` to the room."""
    claimable: Sequence[str] = ()
    """The fields of `show_to` that a player may claim or bluff about. A persona may not say the others."""
    captions: Mapping[str, Text] = MappingProxyType({})
    """What the generic card calls each shown field. One that is named after a knob has that knob's label."""
    use: Text | None = None
    """When to reach for it, for the drawer and the personas' manual."""
    sample: Mapping[str, Any] = MappingProxyType({})
    """Knobs for a typical card, shown in the docs."""
    sample_zh: Mapping[str, Any] = MappingProxyType({})
    """Those of them that the Chinese docs word differently."""

    def arm(self, knobs: K, scene: Scene) -> Setup:
        """By default, await everyone."""
        return Setup(who=scene.everyone)

    def touch(self, card: Card[K, D, E], action: Any, scene: Scene) -> Change:
        """A seat did one of `actions`. By default, the action itself becomes its entry."""
        return Change(entries=(Entry(scene.seat, action),))

    def awaits(self, card: Card[K, D, E]) -> Sequence[str]:
        """Who an open card is still waiting for. By default, those with no entry."""
        answered = {entry.seat for entry in card.entries}
        return [seat for seat in card.who if seat not in answered]

    def close(self, card: Card[K, D, E], why: Why, scene: Scene) -> Change:
        """Stop taking input. The change must leave `open`, and cannot be refused unless `why` is `asked`."""
        return Change(state="closed")

    def may_reveal(self, card: Card[K, D, E]) -> bool:
        """Whether the card's moment has come. By default, in any stage that `revealed` may follow."""
        return "revealed" in self.stages.get(card.state, ())

    def why_hidden(self, card: Card[K, D, E]) -> Text | None:
        """What to tell someone whose reveal is refused, where waiting or closing is not the way out."""
        return None

    def reveal(self, card: Card[K, D, E], scene: Scene) -> Change:
        """Publish what the card holds."""
        return Change(state="revealed")

    def show(self, card: Card[K, D, E]) -> Shown:
        """The fields that everyone who can see the card gets. What is not returned stays hidden.

        The room's own names, such as `title`, `state` and `deadline`, are taken.
        """
        return {}

    def show_to(self, card: Card[K, D, E], seat: str) -> Shown:
        """Further fields for one seat alone."""
        return {}

    def discloses(self, card: Card[K, D, E], seat: str | None) -> Sequence[str]:
        """The shown fields that may tell this seat of chance or of others' answers before the card finishes.

        The conformance kit calls any other such field a leak. `seat` is None for someone with no seat.
        Add `"refusals"` if being refused may tell them too, and `"proof"` if a Change's proof may.
        """
        return ()

    def offers(self, card: Card[K, D, E], seat: str) -> Sequence[str]:
        """The actions that are not `owed` but that this seat may do now. The room refuses the others."""
        return ()

    def form(self, card: Card[K, D, E], action: str) -> tuple[Field, ...]:
        """The blanks of an action on this card. Override it to fill in the card's own choices."""
        return fields_of(self.actions[action])

    def form_for(self, card: Card[K, D, E], action: str, seat: str) -> tuple[Field, ...] | None:
        """One seat's own blanks, where they differ from `form`."""
        return None

    def result(self, card: Card[K, D, E]) -> Any:
        """What a game's flow reads. Annotate the return type with a Value: its fields become facts."""
        return None

    @cached_property
    def types(self) -> tuple[type[K], Any, Any]:
        """The knobs, data and entry types that the subclass gave."""
        for cls in type(self).__mro__:
            for base in vars(cls).get("__orig_bases__", ()):
                if get_origin(base) is Instrument:
                    knobs, data, entry = get_args(base)
                    return knobs, data, entry
        return Knobs, NoneType, Any  # type: ignore[return-value]

    @property
    def knobs(self) -> type[K]:
        return self.types[0]

    @cached_property
    def result_type(self) -> Any:
        return get_type_hints(self.result)["return"]

    def gaps(self) -> Iterator[str]:
        yield from super().gaps()
        stages = getattr(self, "stages", None)
        if isinstance(stages, Mapping) and stages and next(iter(stages)) != "open":
            yield "`stages` must start with `open`"
        if not (isinstance(self.knobs, type) and issubclass(self.knobs, Knobs)):
            yield "its first type argument must be a subclass of Knobs"
            return
        if self.panel not in (None, "room", "seat"):
            yield '`panel` must be "room", "seat" or None'
        if not (all_of(str, self.secret_knobs) and set(self.secret_knobs) <= set(self.knobs.model_fields)):
            yield "`secret_knobs` must be a tuple of its knobs' names"
        for name in ("open_when", "knobs_shown_when"):
            values = getattr(self, name)
            if not (isinstance(values, Mapping) and set(values) <= set(self.knobs.model_fields)):
                yield f"`{name}` must map some of its knobs' names to values"
        if not isinstance(self.actions, Mapping):
            yield "`actions` must map each action's name to its class"
            return
        for name, action in self.actions.items():
            if not isinstance(getattr(action, "label", None), Text):
                yield f"action `{name}` must be an Action with a `label`"
                return
        forms: list[type[Form]] = [self.knobs, *self.actions.values()]
        for form in forms:
            try:
                fields_of(form)
            except TypeError as error:
                yield str(error)
