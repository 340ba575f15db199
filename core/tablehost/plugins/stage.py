"""The pipeline stage API: a persona's turn, and the stages that it passes through in order."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from tablehost.plugins.declaration import Declaration
from tablehost.plugins.forms import Request
from tablehost.plugins.mind import Chair, Persona
from tablehost.plugins.model import Call, Model, Usage
from tablehost.room.moves import Answer
from tablehost.room.state import Audience

if TYPE_CHECKING:
    from tablehost.room.view import LineView, View

T = TypeVar("T")
START = "start"
_CANCEL_SECONDS = 1


class Stage(Declaration):
    """One step of a persona's turn. One instance serves every room at once, so it keeps nothing of a turn."""

    after: str | None = None
    """The id of the stage that it directly follows, or `start`."""
    replaces: str | None = None
    """The id of the stage whose place it takes, instead of `after`."""

    def run(self, turn: "PersonaTurn") -> Iterator[str]:
        """Read and change the turn, yielding each of `stages` that it enters after the first.

        Raising Failure costs the turn, and the room is told its cause.
        """
        raise NotImplementedError

    def foresee(self, turn: "PersonaTurn") -> Call[Any] | None:
        """The call that `run` will make unless an earlier stage changes the turn, to start it early."""
        return None

    def preview(self, turn: "PersonaTurn", text: str) -> str:
        """How much of an unfinished line the room may see. A stage that vets lines must vet these too."""
        return text

    def gaps(self) -> Iterator[str]:
        yield from super().gaps()
        places = [place for place in (self.after, self.replaces) if place is not None]
        if len(places) != 1 or not isinstance(places[0], str):
            yield 'give its place as either `after` or `replaces`, as in `after = "speech"`'
        if type(self).run is Stage.run:
            yield "it needs a `run` method"


class StrayStage(Exception):
    """A stage's code did what its declared stages do not allow."""


@dataclass(eq=False)
class PersonaTurn:
    """What stages read and change. When the last has run, `moves` and then `line` are sent.

    Afterwards it is the evidence that each stage's contract is checked against.
    """

    chair: Chair
    model: Model
    persona: Persona
    view: "View"
    """The room as the turn sees it. It moves on only when the turn makes a move."""
    memory: Callable[["PersonaTurn"], dict[str, Any]]
    """What the seat is to remember of the turn so far."""
    requests: Sequence[Request] = ()
    """What it owes: it answers one of these, and does not chat."""
    heard: Sequence["LineView"] = ()
    """People's lines that it has not yet considered, all in `audience`."""
    audience: Audience | None = None
    """Who the line is for; None is everyone."""
    occasions: list[str] = field(default_factory=list)
    """Why it speaks now, apart from those lines."""
    news: list[str] = field(default_factory=list)
    """Outcomes that it has not been told. A stage may add its own notes for the prompt."""
    may_act: bool = False
    wanted: bool = False
    """Someone wants an instrument or a game."""
    line: str = ""
    moves: list[dict[str, Any]] = field(default_factory=list)
    end: Literal["held", "overtaken", "screened"] | None = None
    """Once it is set, no further stage runs and nothing more is sent."""
    overtaken: Callable[["PersonaTurn"], bool] = lambda turn: False
    """Whether the room has moved on, so that the turn should end as `overtaken`."""

    paths: dict[str, list[str]] = field(default_factory=dict, init=False)
    calls: list[Call[Any]] = field(default_factory=list, init=False)
    spent: list[tuple[str, Usage]] = field(default_factory=list, init=False)
    sent: list[tuple[dict[str, Any], Answer]] = field(default_factory=list, init=False)
    drafts: list[str] = field(default_factory=list, init=False)
    _early: list["_Early"] = field(default_factory=list, init=False)

    def run(self) -> None:
        """Pass through the installed stages, holding each to what it declared."""
        try:
            for stage in self.chair.registry.stages.values():
                if self.end:
                    break
                path = self.paths[stage.id] = [next(iter(stage.stages))]
                for step in stage.run(self):
                    if step not in stage.stages[path[-1]]:
                        raise StrayStage(f"stage `{stage.id}` went from `{path[-1]}` to `{step}`")
                    path.append(step)
                if stage.stages[path[-1]]:
                    raise StrayStage(f"stage `{stage.id}` stopped at `{path[-1]}`, which is not an end")
        finally:
            self.cancel()
            wait([early.reply for early in self._early], _CANCEL_SECONDS)

    def look_ahead(self) -> None:
        """Start the calls that later stages foresee. Nothing of one is heard until its stage asks for it."""
        for stage in self.chair.registry.stages.values():
            if stage.id not in self.paths and (call := stage.foresee(self)):
                self._early.append(_Early(self.model, self._recorded(call)))

    def cancel(self) -> None:
        """Give up the calls that were started early."""
        for early in self._early:
            early.call.cancelled.set()

    def ask(self, call: Call[T]) -> T:
        """Have the model fill a form, counting the cost under the call's stage. Raises Failure."""
        for early in self._early:
            if early.call.stage == call.stage and not early.call.cancelled.is_set():
                if (early.call.prompt, early.call.schema) == (call.prompt, call.schema):
                    reply: T = early.follow(call.heard)
                    return reply
                early.call.cancelled.set()
        return self.model.ask(self._recorded(call))

    def send(self, move: dict[str, Any], tell: Callable[[Answer], str | None] | None = None) -> Answer:
        """Make a move now. What `tell` makes of the answer joins `news`, and is stored with the move."""

        def told(answer: Answer) -> list[str]:
            return [text] if tell and (text := tell(answer)) else []

        answer = self.chair.send(move, lambda got: self.memory(replace(self, news=self.news + told(got))))
        self.news += told(answer)
        self.sent.append((move, answer))
        self.view = self.chair.view()
        return answer

    def draft(self, text: str) -> None:
        """Show the room that it is typing, and as much of the line as every stage allows."""
        if self.audience:
            return
        for stage in self.chair.registry.stages.values():
            text = text and stage.preview(self, text)
        if [text] != self.drafts[-1:]:
            self.drafts.append(text)
            self.chair.draft(text)

    def _recorded(self, call: Call[T]) -> Call[T]:
        self.calls.append(call)
        return replace(call, spent=lambda usage: self.spent.append((call.stage, usage)))


class _Early:
    """A call on a thread of its own, whose stream waits in a queue."""

    def __init__(self, model: Model, call: Call[Any]) -> None:
        self.call = call
        self.reply: Future[Any] = Future()
        self._stream: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        Thread(target=self._ask, args=(model,), name=f"call {call.stage}", daemon=True).start()

    def _ask(self, model: Model) -> None:
        try:
            heard = self._stream.put if self.call.heard else None
            self.reply.set_result(model.ask(replace(self.call, heard=heard)))
        except Exception as error:
            self.reply.set_exception(error)
        self._stream.put(None)

    def follow(self, heard: Callable[[dict[str, Any]], None] | None) -> Any:
        try:
            while (so_far := self._stream.get()) is not None:
                if heard:
                    heard(so_far)
            return self.reply.result()
        finally:
            self.call.cancelled.set()


def in_order(stages: Sequence[Stage]) -> tuple[list[Stage], dict[str, str]]:
    """The pipeline, and by id the cause for each stage that has no place in it."""
    ids = [START]
    waiting = [stage for stage in stages if stage.after]
    while ready := next((stage for stage in waiting if stage.after in ids), None):
        ids.insert(ids.index(str(ready.after)) + 1, ready.id)
        waiting.remove(ready)
    known = ", ".join(ids[1:])
    causes = {s.id: f"`after` names `{s.after}`, which is not in the pipeline: {known}" for s in waiting}
    by_id = {stage.id: stage for stage in stages}
    places = {place: by_id[place] for place in ids[1:]}
    for stage in stages:
        if stage.after:
            continue
        if (place := str(stage.replaces)) not in places:
            causes[stage.id] = f"`replaces` names `{place}`, which is not in the pipeline: {known}"
        elif places[place].id != place:
            causes[stage.id] = f"`{place}` is already replaced by `{places[place].id}`"
        else:
            places[place] = stage
    return list(places.values()), causes
