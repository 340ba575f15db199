"""What the self-tests of the gates on model requests plant."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tablehost import (
    Assembled,
    Call,
    Case,
    Chair,
    Clause,
    Mind,
    Model,
    PersonaTurn,
    Prompt,
    Registry,
    Stage,
    Text,
)


class _Asking(Stage):
    id = "planted"
    name = Text("Planted", "植入")
    summary = Text("Makes one call.", "调用一次模型。")
    after = "start"
    stages = MappingProxyType({"done": ()})
    contract = (Clause("asks", Text("It asks a model.", "它会询问模型。"), lambda turn: bool(turn.calls)),)

    def __init__(self, prompt: Text, description: str) -> None:
        self._prompt = prompt
        self._schema = {
            "type": "object",
            "properties": {"mood": {"type": "string", "description": description}},
        }

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        turn.ask(Call(self.id, Prompt(self._prompt[turn.view.lang]), self._schema, dict))
        yield from ()


def asking(name: str, finds: str | None, prompt: Text, description: str = "In one word.") -> Case:
    """A stage that sends this prompt, with a form whose one field has this description."""
    return Case(name, finds, registers={"stages": [_Asking(prompt, description)]}, prepare=_clear_shelf)


@dataclass
class _Rewording(Mind):
    mind: Mind
    old: str
    new: str
    id = "persona"

    @property
    def label(self) -> Text:
        return self.mind.label

    def think(self, chair: Chair) -> None:
        self.mind.think(chair)

    def through(self, model: Model) -> Mind:
        return self.mind.through(model)

    def assemble(self, call: Call[Any]) -> Assembled:
        whole = self.mind.assemble(call)
        messages = [{**m, "content": m["content"].replace(self.old, self.new)} for m in whole.messages]
        return replace(whole, messages=messages)


def rewording(name: str, finds: str, old: str, new: str) -> Case:
    """The personas' mind, with these words changed in all that it sends."""

    def prepare(registry: Registry, project: Path) -> None:
        _clear_shelf(registry, project)
        registry.minds["persona"] = _Rewording(registry.minds["persona"], old, new)

    return Case(name, finds, prepare=prepare)


def _clear_shelf(registry: Registry, project: Path) -> None:
    # Playing the games is most of a survey's time, and these cases need none.
    registry.cartridges.clear()
