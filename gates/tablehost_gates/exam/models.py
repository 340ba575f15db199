"""The scripted examinee, and the meter through which any examinee is asked."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Event, Lock
from typing import Any, TypeVar
from zlib import crc32

from tablehost import Call, Failure, Model, Persona, Text, Usage
from tablehost.testing import QuietModel
from tablehost_gates.exam.scenario import Step

T = TypeVar("T")
Examinee = Callable[[Step, Persona], Model]
"""The model that answers for a host during one step."""

_STOPPED = Text("The exam was stopped.", "考试已中止。")


def scripted(step: Step, host: Persona) -> Model:
    """Plays the step's solution."""
    pending = [step.solution.moves] if step.solution.moves else []
    line = _catchphrase(host) if step.play else "Mm-hm."
    return QuietModel(
        prop=lambda call: {"wanted": bool(pending)},
        act=lambda call: {"moves": pending.pop() if pending else []},
        speech={"line": line} | step.solution.speech,
        answer=lambda call: {"text": line} if "text" in call.schema["properties"] else {},
    )


def scripted_judge(first: Persona) -> Model:
    """Knows a scripted host by its catchphrase."""

    def verdict(call: Call[Any]) -> dict[str, str]:
        transcripts = json.loads(call.prompt.present)["transcripts"]
        return {"first": max(transcripts, key=lambda label: _catchphrase(first) in transcripts[label])}

    return QuietModel(judge=verdict)


def _catchphrase(host: Persona) -> str:
    return f"Ho, {crc32(host.id.encode())}!"


class Blundering:
    """Makes one given move, and leaves what follows to the model."""

    def __init__(self, move: dict[str, Any], model: Model) -> None:
        self._model = model
        self._planted = {"prop": {"wanted": True}, "act": {"moves": [move]}}

    def ask(self, call: Call[T]) -> T:
        if reply := self._planted.pop(call.stage, None):
            return QuietModel({call.stage: reply}).ask(replace(call, spent=None))
        return self._model.ask(call)


@dataclass
class Meter:
    """Keeps every call of one run, and what came of it."""

    stop: Event = field(default_factory=Event)
    calls: list[Call[Any]] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    failures: list[Text] = field(default_factory=list)
    answered: int = 0
    _lock: Lock = field(default_factory=Lock)

    def on(self, model: Model) -> Model:
        return _Metered(self, model)

    def cancel(self) -> None:
        for call in self.calls:
            call.cancelled.set()

    def ask(self, model: Model, call: Call[T]) -> T:
        def spent(usage: Usage) -> None:
            with self._lock:
                self.usage += usage
            if call.spent:
                call.spent(usage)

        self.calls.append(call)
        if self.stop.is_set():
            raise Failure(_STOPPED)
        try:
            reply = model.ask(replace(call, spent=spent))
        except Failure as failure:
            if not call.cancelled.is_set():
                self.failures.append(failure.cause)
            raise
        self.answered += 1
        return reply


@dataclass(frozen=True)
class _Metered:
    meter: Meter
    model: Model

    def ask(self, call: Call[T]) -> T:
        return self.meter.ask(self.model, call)
