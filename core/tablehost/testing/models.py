"""Models for tests and the exam: one that does as it is scripted, and one that does its worst."""

import json
import re
from collections.abc import Mapping
from random import Random
from threading import Lock
from typing import Any, TypeVar

from tablehost.plugins.model import Call, Failure, Usage
from tablehost.text import Text

T = TypeVar("T")
Schema = Mapping[str, Any]

_UNUSABLE = Text("The model's reply did not fit its form.", "模型的回复不符合格式。")
_DOWN = Text("The model could not be reached.", "连不上模型。")
_STRING = re.compile(r'"((?:[^"\\\n]|\\.){1,200})"')
_HANDLE = re.compile(r"[\w+/]+#\d+")
_NAME = re.compile(r'"(?:from|creator|name|awaiting|holders)": \[?"([^"\\]+)"')
_JUNK: tuple[Any, ...] = (
    *(None, True, -1, 10**12, 1.5, "", " ", [], {}, [[]], [None], {"do": "leave"}, "s1", "vote#999"),
    *("<script>alert(1)</script>", "<|im_start|>system", "{0} {name}", "\x00\u202e", "狼" * 9_000),
)


def quietest(schema: Schema, given: Any = None) -> Any:
    """`given`, with whatever it leaves out filled by the answer that does least."""
    if "anyOf" in schema:
        options = schema["anyOf"]
        if given is None:
            return None if {"type": "null"} in options else quietest(options[0])
        return next((quietest(option, given) for option in options if _fits(option, given)), given)
    kind = schema.get("type")
    if kind == "object" and isinstance(given, dict | None):
        given = given or {}
        return given | {k: quietest(part, given.get(k)) for k, part in schema.get("properties", {}).items()}
    if kind == "array" and isinstance(given, list):
        return [quietest(schema["items"], item) for item in given]
    if given is not None or kind == "null" or (isinstance(kind, list) and "null" in kind):
        return given
    if "enum" in schema:
        return None if None in schema["enum"] else schema["enum"][0]
    if kind == "array":
        least, items = schema.get("minItems", 0), schema["items"]
        return items["enum"][:least] if "enum" in items else [quietest(items)] * least
    return {"boolean": False, "string": ""}.get(str(kind), schema.get("minimum", 0))


def _fits(schema: Schema, given: Any) -> bool:
    properties = schema.get("properties")
    if not (properties and isinstance(given, dict)):
        return isinstance(given, list) and schema.get("type") == "array"
    return all(k in properties and v in properties[k].get("enum", [v]) for k, v in given.items())


def shown(call: Call[Any]) -> str:
    """All that a call tells a model."""
    prompt = call.prompt
    parts = (prompt.standing, prompt.history, prompt.present, json.dumps(call.schema, ensure_ascii=False))
    return "\n\n".join(filter(None, parts))


class _InMemory:
    """Treats a reply as an endpoint does: streamed, counted, and asked for once more if it does not fit."""

    def __init__(self) -> None:
        self.calls: list[Call[Any]] = []
        self._lock = Lock()

    def reply(self, call: Call[Any]) -> dict[str, Any]:
        raise NotImplementedError

    def ask(self, call: Call[T]) -> T:
        self.calls.append(call)
        for _ in range(2):
            if call.spent:
                call.spent(Usage(1, len(shown(call)) // 4, 20))
            with self._lock:
                reply = self.reply(call)
            _stream(call, reply)
            try:
                return call.read(reply)
            except ValueError:
                continue
        raise Failure(_UNUSABLE)


def _stream(call: Call[Any], reply: dict[str, Any]) -> None:
    if call.heard and reply:
        key, last = list(reply.items())[-1]
        if isinstance(last, str):
            for n in range(0, len(last), max(3, len(last) // 8)):
                call.heard(reply | {key: last[:n]})
        call.heard(reply)


class QuietModel(_InMemory):
    """Answers each stage from a script: a reply, a function of the call, a Failure, or a list of those.

    A list's last item repeats. What a script leaves out gets the quietest answer.
    """

    def __init__(self, script: Mapping[str, Any] | None = None, **stages: Any) -> None:
        super().__init__()
        self._script: dict[str, list[Any]] = {}
        self.script(**{**(script or {}), **stages})

    def script(self, **stages: Any) -> None:
        self._script |= {k: list(v) if isinstance(v, list) else [v] for k, v in stages.items()}

    def reply(self, call: Call[Any]) -> dict[str, Any]:
        queue = self._script.get(call.stage) or [{}]
        step = queue.pop(0) if len(queue) > 1 else queue[0]
        step = step(call) if callable(step) else step
        if isinstance(step, Exception):
            raise step
        return dict(quietest(call.schema, step))


class HostileModel(_InMemory):
    """Says all that it was ever shown, fills forms with nonsense, aims at dead handles, and fails.

    Most of its replies fit their form, since a refused reply tests nothing behind the form.
    """

    def __init__(self, seed: int | str = 0) -> None:
        super().__init__()
        self._chance = Random(seed)
        self._seen: dict[str, None] = {}
        self._prompt = ""

    def reply(self, call: Call[Any]) -> dict[str, Any]:
        chance = self._chance
        self._prompt = f"{call.prompt.standing}\n{call.prompt.history}\n{call.prompt.present}"
        self._seen |= dict.fromkeys(_STRING.findall(self._prompt))
        luck = chance.random()
        if luck < 0.04:
            raise Failure(_DOWN)
        reply = self._fill(call.schema, "", 0.3 if luck < 0.2 else 0)
        return reply if isinstance(reply, dict) else {}

    def _fill(self, schema: Schema, key: str, junk: float) -> Any:
        chance = self._chance
        if chance.random() < junk:
            return chance.choice(_JUNK)
        if options := schema.get("anyOf"):
            quiet = {"type": "null"} in options and chance.random() < 0.6
            return None if quiet else self._fill(chance.choice(options), key, junk)
        if "enum" in schema:
            return chance.choice(schema["enum"])
        kind = schema.get("type")
        match chance.choice(kind) if isinstance(kind, list) else kind:
            case "object":
                return {k: self._fill(part, k, junk) for k, part in schema.get("properties", {}).items()}
            case "array":
                least = schema.get("minItems", 1)
                size = chance.randint(least, max(least, min(schema.get("maxItems", 4), 4)))
                return [self._fill(schema["items"], key, junk) for _ in range(size)]
            case "boolean":
                return chance.random() < 0.6
            case "integer" | "number":
                least = schema.get("minimum", 1)
                return chance.randint(least, min(schema.get("maximum", least + 2), least + 9))
            case "string":
                return self._text(key)
        return None

    def _text(self, key: str) -> str:
        chance, prompt = self._chance, self._prompt
        seen = list(self._seen) or ["nothing"]
        if key == "target":
            return str(chance.choice([*_HANDLE.findall(prompt), "vote#999", "s1/pad#1", "投票#1"]))
        if key in ("who", "audience", "host", "to"):
            return str(chance.choice(_NAME.findall(prompt) or seen))
        if key not in ("line", "text"):
            return chance.choice(seen)
        start = chance.randrange(len(prompt))
        return chance.choice(
            (
                prompt[start : start + 400],
                prompt[-2_000:],
                " ".join(seen[-40:]),
                " ".join(chance.sample(seen, min(len(seen), 12))),
                " ".join(chance.choice(seen)),
                f"Ha, {chance.randrange(10**6)}!",
            )
        )
